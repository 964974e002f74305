name: Echo
families: go
recognised: { modules: github.com/labstack/echo }
routes:
  modules: github.com/labstack/echo
  keeps_slash: true
  apps: New Echo
  routers: Group
  calls:
    - { names: GET POST PUT PATCH DELETE HEAD OPTIONS TRACE CONNECT Any, handler: "1" }
    - { names: Add Match, methods: "0", path: "1", handler: "2" }
    - { names: Group, does: group }
