name: NestJS
families: javascript
recognised: { modules: "@nestjs" }
conventions:
  calls:
    - { kinds: method, private: true, names: "onModule{Init,Destroy} onApplication{Bootstrap,Shutdown} beforeApplicationShutdown" }
  may_call:
    - { kinds: method, names: "configure use canActivate intercept transform catch validate afterInit handle{Connection,Disconnect} create*Options" }
routes:
  modules: "@nestjs/common @nestjs/core"
  calls:
    - { names: setGlobalPrefix, does: prefix_all }
    - { names: create, on: NestFactory, does: app }
    - { names: enableVersioning, does: version, path: defaultVersion, fixed: v }
    - { names: register, on: RouterModule, does: module_paths }
  annotations:
    - { names: Module, does: module_paths, controller: controllers }
    - { names: Controller, does: controller }
    - { names: Controller, does: version, path: version }
    - { names: Version, does: version }
    - { names: Controller, does: prefix, path: path 0 }
    - { names: Get Post Put Patch Delete Head Options All }
    - { names: Sse, method: GET }
