name: Drizzle
families: javascript
recognised: { modules: drizzle-orm }
conventions:
  may_call:
    - { files: "**/*schema*.* **/*schema*/** **/relations.*", kinds: value }
