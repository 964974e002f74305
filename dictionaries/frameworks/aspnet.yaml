name: ASP.NET Core
families: csharp
recognised: { modules: Microsoft.AspNetCore System.Web.Http System.Web.Mvc, manifest: Microsoft.NET.Sdk.Web }
conventions:
  calls:
    - { kinds: method, names: "Configure Configure*Services Configure*Container Invoke InvokeAsync BindAsync Create{Web,}HostBuilder BuildWebHost On{Get,Post,Put,Patch,Delete,Head}*" }
  may_call:
    - { kinds: type, names: "*Controller *ViewComponent *TagHelper Startup*" }
    - { kinds: method, owners: "*Controller *Hub" }
    - { kinds: method, owners: "Startup*", names: "Configure*" }
routes:
  name: ASP.NET
  modules: Microsoft.AspNetCore System.Web.Http System.Web.Mvc
  manifest: Microsoft.NET.Sdk.Web
  apps: WebApplication
  routers: IEndpointRouteBuilder RouteGroupBuilder
  facade: WebApplication
  through: "*"
  implicit_actions: true
  calls:
    - { names: MapGet MapPost MapPut MapPatch MapDelete Map, path: pattern 0 }
    - { names: MapForwarder, handler: "1" }
    - { names: MapMethods, path: pattern 0, methods: "1" }
    - { names: MapGroup, does: group }
    - { names: UseEndpoints, does: plugin }
  annotations:
    - { names: Route RoutePrefix, does: prefix }
    - { names: Route HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions, absolute: ~/ / }
    - { names: AcceptVerbs, path: Route, methods: all, absolute: ~/ / }
    - { names: NonAction NonController, does: skip }
    - { names: Area, does: token, fixed: "[area]" }
    - { names: ActionName, does: token, fixed: "[action]" }
