name: ent
families: go
recognised: { modules: entgo.io }
conventions:
  calls:
    - { files: "**/schema/**", names: "[A-Z]*" }
