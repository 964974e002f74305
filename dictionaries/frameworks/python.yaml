name: Python
families: python
conventions:
  calls:
    - { names: __*__ _missing_ _generate_next_value_ _ignore_ _order_ _numeric_repr_, private: true }
  may_call:
    - { files: "**/*.pyi", private: true }
    - { files: "**/setup.py **/sitecustomize.py **/usercustomize.py **/*_config.py **/*.conf.py **/conf.py **/{dodo,fabfile,noxfile,tasks,locustfile,conanfile}.py" }
    - { kinds: value, files: "**/{settings,config}.py **/{settings,config}/** **/*_settings.py **/*config.py", names: "[A-Z]*" }
    - { names: "app application create_app make_app load_tests setup teardown", kinds: function value }
    - { kinds: type, owners: "*", names: Meta Config Media Options Settings Arguments Params }
    - { kinds: method, names: "_repr_*_ _ipython_*_ _asdict _replace _fields", private: true }
    - { kinds: method, names: "read readable readinto readline write writable writelines seek seekable tell flush close fileno isatty keys items get send throw filter format emit find_spec create_module exec_module" }
