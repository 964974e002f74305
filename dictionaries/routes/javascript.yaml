- name: Express
  modules: express
  apps: express Express Application
  routers: Router IRouter
  calls:
    - { names: get post put patch delete head options all }
    - { names: route, does: endpoint }
    - { names: use, does: mount }

- name: Koa
  modules: koa koa-router @koa/router
  apps: koa Koa
  routers: koa-router @koa/router Router
  prefix: prefix
  through: routes middleware
  calls:
    - { names: get post put patch delete head options all }
    - { names: del, method: DELETE }
    - { names: use, does: mount }
    - { names: prefix, does: prefix }

- name: Fastify
  modules: fastify fastify-plugin
  apps: fastify Fastify
  routers: FastifyInstance FastifyPluginAsync FastifyPluginCallback
  through: withTypeProvider addHook
  calls:
    - { names: get post put patch delete head options all, handler: handler last }
    - { names: route, path: url path, handler: handler, methods: method }
    - { names: register, does: plugin, path: prefix }

- name: NestJS
  modules: "@nestjs/common @nestjs/core"
  calls:
    - { names: setGlobalPrefix, does: prefix_all }
  annotations:
    - { names: Controller, does: prefix, path: path 0 }
    - { names: Get Post Put Patch Delete Head Options All }
    - { names: Sse, method: GET }

- name: Next.js
  manifest: '"next":'
  folders:
    - { under: app src/app, stem: route }
    - { under: app src/app, stem: page, method: GET }
    - { under: pages/api src/pages/api, prefix: /api, method: ANY }
    - { under: pages src/pages, method: GET }
