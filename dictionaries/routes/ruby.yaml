- name: Rails
  files: "**/config/routes.rb **/config/routes/*.rb"
  calls:
    - { names: get post put patch delete options, free: true, handler: to action named }
    - { names: match, free: true, handler: to action named, methods: via }
    - { names: root, free: true, path: none, fixed: /, handler: to 0, method: GET }
    - { names: namespace scope, does: group, free: true, path: path 0 }
    - { names: member, does: group, free: true, fixed: "^:id" }
    - { names: collection, does: group, free: true, fixed: ^ }
    - names: resources
      does: resource
      free: true
      path: path 0
      handler: controller 0
      fixed: "{name}/:{one}_id"
      actions:
        index: GET {name}
        new: GET {name}/new
        create: POST {name}
        show: GET {name}/:id
        edit: GET {name}/:id/edit
        update: PUT,PATCH {name}/:id
        destroy: DELETE {name}/:id
    - names: resource
      does: resource
      free: true
      path: path 0
      handler: controller 0
      fixed: "{name}"
      actions:
        new: GET {name}/new
        create: POST {name}
        show: GET {name}
        edit: GET {name}/edit
        update: PUT,PATCH {name}
        destroy: DELETE {name}
