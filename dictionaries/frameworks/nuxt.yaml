name: Nuxt
families: javascript
recognised: { manifest: '"nuxt', files: "**/nuxt.config.*" }
conventions:
  may_call:
    - { files: "**/{pages,layouts,middleware,plugins,modules,store}/** **/server/{api,routes,tasks}/**" }
