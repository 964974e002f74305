name: ASP.NET
families: csharp
recognised: { modules: System.Web }
conventions:
  calls:
    - { kinds: method, private: true, names: "Page_* Application_* Session_*" }
