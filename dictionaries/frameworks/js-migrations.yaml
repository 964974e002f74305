name: A migration runner
families: javascript
recognised: { files: "**/{migrations,*_migrations,migration,seeds,seeders}/**" }
conventions:
  calls:
    - { files: "**/{migrations,*_migrations,migration,seeds,seeders}/**", names: up down seed config shorthands }
  may_call:
    - { files: "**/{migrations,migration,seeds,seeders}/**", kinds: type }
