name: Django
families: python
recognised: { modules: django rest_framework, manifest: django }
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
routes:
  modules: django.urls django.conf.urls rest_framework
  routers: DefaultRouter SimpleRouter
  through: urls
  root: ROOT_URLCONF
  calls:
    - { names: path re_path url, free: true, path: route 0, handler: view 1, wraps: include }
    - names: register
      does: view_set
      path: prefix 0
      handler: viewset 1
      param: pk
      member: "{name}/<{param}>"
      actions:
        list: GET {name}
        create: POST {name}
        retrieve: GET {name}/<{param}>
        update: PUT {name}/<{param}>
        partial_update: PATCH {name}/<{param}>
        destroy: DELETE {name}/<{param}>
      provides:
        ViewSet: ""
        GenericViewSet: ""
        ModelViewSet: list create retrieve update partial_update destroy
        ReadOnlyModelViewSet: list retrieve
        ListModelMixin: list
        CreateModelMixin: create
        RetrieveModelMixin: retrieve
        UpdateModelMixin: update partial_update
        DestroyModelMixin: destroy
  annotations:
    - { names: action, does: action, path: url_path, methods: methods 0, method: GET }
