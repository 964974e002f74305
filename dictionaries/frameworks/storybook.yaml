name: Storybook
families: javascript
recognised: { files: "**/*.{stories,story}.* **/.storybook/**" }
conventions:
  demos: "**/*.{stories,story}.*"
  calls:
    - { files: "**/*.{stories,story}.* **/.storybook/**", kinds: function value }
