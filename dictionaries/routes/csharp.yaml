- name: ASP.NET
  modules: Microsoft.AspNetCore System.Web.Http System.Web.Mvc
  manifest: Microsoft.NET.Sdk.Web
  apps: WebApplication
  routers: IEndpointRouteBuilder RouteGroupBuilder
  facade: WebApplication
  through: "*"
  calls:
    - { names: MapGet MapPost MapPut MapPatch MapDelete, path: pattern 0 }
    - { names: MapMethods, path: pattern 0, methods: "1" }
    - { names: MapGroup, does: group }
    - { names: UseEndpoints, does: plugin }
  annotations:
    - { names: Route RoutePrefix, does: prefix }
    - { names: Route HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions, absolute: ~/ / }
