name: Django
families: python
recognised: { modules: django, manifest: django }
conventions:
  calls:
    - { files: "**/settings.py **/settings/** **/*_settings.py **/settings_*.py", kinds: value, names: "[A-Z]*" }
    - { kinds: value, names: "urlpatterns app_name handler40[034] handler500 default_app_config" }
    - { files: "**/management/commands/*.py", names: Command }
    - { files: "**/migrations/*.py", names: Migration }
    - { files: "**/templatetags/*.py", names: register }
    - { files: "**/{wsgi,asgi}.py", names: application }
    - { kinds: type, owners: "*", names: Meta Media }
  may_call:
    - { files: "**/{apps,models,admin}.py **/{models,admin}/**", kinds: type }
    - { files: "**/formats.py **/formats/**", kinds: value }
    - { kinds: method, names: "clean clean_* validate_* get_* has_*_permission has_perm has_module_perms authenticate process_{view,exception,request,response,template_response} db_for_{read,write} allow_{relation,migrate} natural_key deconstruct to_python to_url item_* perform_* filter_* resolve_* *_adapter" }
