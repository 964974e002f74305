name: Qwik
families: javascript
recognised: { manifest: '"@builder.io/qwik' }
conventions:
  may_call:
    - { files: "**/routes/**", kinds: function value }
