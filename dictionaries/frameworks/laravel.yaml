name: Laravel
families: php
recognised: { modules: Illuminate Laravel, manifest: laravel/framework, files: "**/artisan **/routes/{web,api}.php" }
conventions:
  calls:
    - { kinds: method, names: "scope[A-Z]* {get,set}*Attribute boot[A-Z]* initialize[A-Z]* routeNotificationFor*" }
  may_call:
    - { files: "**/{Policies,Observers,Listeners,Providers,Commands,Middleware,Controllers,Livewire,Components,Notifications,Casts,Rules,Filament,Nova}/** **/database/**" }
    - { kinds: method, names: "handle* boot register failed middleware terminate report render context subscribe broadcast* via* to[A-Z]* tags backoff retryUntil unique* should* prunable" }
routes:
  modules: Illuminate
  files: "**/{routes,Routes}/**/*.php"
  facade: Route
  through: "*"
  includes: true
  file_prefixes: { routes/web.php: "", routes/api.php: /api }
  calls:
    - { names: get post put patch delete options any, handler: uses last }
    - { names: view inertia, method: GET, handler: "1" }
    - { names: redirect permanentRedirect, handler: "1" }
    - { names: match, methods: "0", path: "1", handler: uses last }
    - { names: prefix, does: group }
    - { names: controller, does: group, path: none, controller: "0" }
    - { names: namespace, does: group, path: none, module: "0" }
    - { names: group, does: group, path: prefix, module: namespace, controller: controller, loads: last }
    - { names: loadRoutesFrom, does: load, anywhere: true, path: none, loads: "0" }
    - { names: withRouting, does: load, anywhere: true, path: none, loads: web }
    - { names: withRouting, does: load, anywhere: true, path: apiPrefix, fixed: api, loads: api }
    - names: resource resources
      does: resource
      path: none
      controller: "1"
      dotted: true
      param: "{one}"
      member: "{{param}}"
      nested: "{{param}}"
      actions:
        index: GET ^collection
        create: GET ^collection/create
        store: POST ^collection
        show: GET ^member
        edit: GET ^member/edit
        update: PUT,PATCH ^member
        destroy: DELETE ^member
    - names: apiResource apiResources
      does: resource
      path: none
      controller: "1"
      dotted: true
      param: "{one}"
      member: "{{param}}"
      nested: "{{param}}"
      actions:
        index: GET ^collection
        store: POST ^collection
        show: GET ^member
        update: PUT,PATCH ^member
        destroy: DELETE ^member
    - names: singleton singletons
      does: resource
      path: none
      controller: "1"
      dotted: true
      param: "{one}"
      nested: "{{param}}"
      optional: { create: creatable, store: creatable, destroy: creatable destroyable }
      actions:
        create: GET ^collection/create
        store: POST ^collection
        show: GET ^member
        edit: GET ^member/edit
        update: PUT,PATCH ^member
        destroy: DELETE ^member
    - names: apiSingleton apiSingletons
      does: resource
      path: none
      controller: "1"
      dotted: true
      param: "{one}"
      nested: "{{param}}"
      optional: { store: creatable, destroy: creatable destroyable }
      actions:
        store: POST ^collection
        show: GET ^member
        update: PUT,PATCH ^member
        destroy: DELETE ^member
