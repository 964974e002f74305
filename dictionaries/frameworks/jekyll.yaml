name: Jekyll
families: ruby
recognised: { manifest: jekyll }
conventions:
  may_call:
    - { files: "**/_plugins/**" }
