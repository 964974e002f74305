name: A view model binder
families: csharp
recognised: { modules: Caliburn Prism Stylet PropertyChanged }
conventions:
  may_call:
    - { private: true, names: "*ViewModel Can[A-Z]* On*Changed" }
