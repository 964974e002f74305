name: axum
families: rust
recognised: { modules: axum }
routes:
  modules: axum
  apps: Router
  through: "*"
  calls:
    - { names: route, verbs: true }
    - { names: nest nest_service merge, does: mount }
