name: NestJS
families: javascript
recognised: { modules: "@nestjs" }
conventions:
  calls:
    - { kinds: method, private: true, names: "onModule{Init,Destroy} onApplication{Bootstrap,Shutdown} beforeApplicationShutdown" }
  may_call:
    - { kinds: method, names: "configure use canActivate intercept transform catch validate afterInit handle{Connection,Disconnect} create*Options" }
