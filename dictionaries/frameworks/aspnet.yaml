name: ASP.NET Core
families: csharp
recognised: { modules: Microsoft.AspNetCore, manifest: Microsoft.NET.Sdk.Web }
conventions:
  calls:
    - { kinds: method, names: "Configure Configure*Services Configure*Container Invoke InvokeAsync BindAsync Create{Web,}HostBuilder BuildWebHost On{Get,Post,Put,Patch,Delete,Head}*" }
  may_call:
    - { kinds: type, names: "*Controller *ViewComponent *TagHelper Startup*" }
    - { kinds: method, owners: "*Controller *Hub" }
    - { kinds: method, owners: "Startup*", names: "Configure*" }
