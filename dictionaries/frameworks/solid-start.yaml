name: SolidStart
families: javascript
recognised: { manifest: '"@solidjs/start"' }
conventions:
  may_call:
    - { files: "**/routes/**", kinds: function value }
