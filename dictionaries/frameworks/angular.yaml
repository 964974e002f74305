name: Angular
families: javascript
recognised: { modules: "@angular" }
conventions:
  calls:
    - { kinds: method, private: true, names: "ng[A-Z]*" }
  may_call:
    - { kinds: method, names: "transform intercept resolve validate can{Activate,ActivateChild,Deactivate,Load,Match} writeValue registerOn* setDisabledState" }
