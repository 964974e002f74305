name: Laravel
families: php
recognised: { modules: Illuminate Laravel, manifest: laravel/framework, files: "**/artisan" }
conventions:
  calls:
    - { kinds: method, names: "scope[A-Z]* {get,set}*Attribute boot[A-Z]* initialize[A-Z]* routeNotificationFor*" }
  may_call:
    - { files: "**/{Policies,Observers,Listeners,Providers,Commands,Middleware,Controllers,Livewire,Components,Notifications,Casts,Rules,Filament,Nova}/** **/database/**" }
    - { kinds: method, names: "handle* boot register failed middleware terminate report render context subscribe broadcast* via* to[A-Z]* tags backoff retryUntil unique* should* prunable" }
