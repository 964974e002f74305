name: FastAPI
families: python
recognised: { modules: fastapi }
routes:
  keeps_slash: true
  modules: fastapi
  apps: FastAPI
  routers: APIRouter
  prefix: prefix
  calls:
    - { names: get post put patch delete head options trace, path: path 0, handler: decorated }
    - { names: websocket, path: path 0, handler: decorated, method: WS }
    - { names: api_route, path: path 0, handler: decorated, methods: methods, method: GET }
    - { names: add_api_route, path: path 0, handler: endpoint 1, methods: methods, method: GET }
    - { names: include_router, does: mount, path: prefix }
    - { names: mount, does: mount, path: path 0 }
