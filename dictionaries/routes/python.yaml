- name: Flask
  keeps_slash: true
  modules: flask quart
  apps: Flask Quart
  routers: Blueprint
  prefix: url_prefix
  calls:
    - { names: get post put patch delete, path: rule 0, handler: decorated }
    - { names: route, path: rule 0, handler: decorated, methods: methods, method: GET }
    - { names: add_url_rule, path: rule 0, handler: view_func 2, methods: methods }
    - { names: register_blueprint, does: mount, path: url_prefix, replaces: true }

- name: FastAPI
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

- name: Django
  modules: django.urls django.conf.urls rest_framework
  routers: DefaultRouter SimpleRouter
  through: urls
  root: ROOT_URLCONF
  calls:
    - { names: path re_path url, free: true, path: route 0, handler: view 1, wraps: include }
    - names: register
      does: resource
      path: prefix 0
      handler: viewset 1
      actions: { list: "ANY {name}/", detail: "ANY {name}/<pk>/" }
