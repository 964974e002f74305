name: Symfony
families: php
recognised: { modules: Symfony, manifest: symfony/framework-bundle }
conventions:
  may_call:
    - { files: "**/{Controller,Command,EventListener,EventSubscriber,MessageHandler,DependencyInjection,DataFixtures,Twig,Security}/**" }
    - { kinds: method, names: "*Action on[A-Z]* {pre,post}[A-Z]* {add,remove}[A-Z]* loadValidatorMetadata" }
