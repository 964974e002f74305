name: Astro
families: javascript
recognised: { manifest: '"astro"', files: "**/*.astro" }
conventions:
  calls:
    - { files: "**/src/pages/** **/src/middleware.* **/src/{middleware,actions}/index.* **/content.config.* **/content/config.*", kinds: function value }
