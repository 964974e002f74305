- name: Laravel
  modules: Illuminate.Support.Facades.Route
  files: "**/routes/web.php **/routes/api.php"
  facade: Route
  through: "*"
  # Laravel mounts this file itself.
  file_prefixes: { routes/api.php: /api }
  calls:
    - { names: get post put patch delete options any }
    - { names: view, method: GET, handler: "1" }
    - { names: match, methods: "0", path: "1" }
    - { names: prefix, does: group }
    - { names: group, does: group, path: prefix }
    - { names: only except, does: filter }
    - names: resource
      does: resource
      handler: "1"
      actions:
        index: GET {name}
        create: GET {name}/create
        store: POST {name}
        show: GET {name}/{{one}}
        edit: GET {name}/{{one}}/edit
        update: PUT,PATCH {name}/{{one}}
        destroy: DELETE {name}/{{one}}
    - names: apiResource
      does: resource
      handler: "1"
      actions:
        index: GET {name}
        store: POST {name}
        show: GET {name}/{{one}}
        update: PUT,PATCH {name}/{{one}}
        destroy: DELETE {name}/{{one}}
