name: Django
families: python
recognised: { modules: django rest_framework, manifest: django }
tables:
  models:
    - standing: current
      modules: django.db django.contrib.auth django.contrib.gis.db model_utils mptt django_extensions
      bases: Model AbstractUser AbstractBaseUser MPTTModel TimeStampedModel
      calls: CharField TextField ForeignKey OneToOneField IntegerField BooleanField DateTimeField
      abstract: Meta.abstract
      heirs: own
      shares: Meta.proxy
      parent_key: "{parent|lower}_ptr_id"
      table: Meta.db_table
      named: "{package}_{class|lower} …_{class|lower}"
      comment: Meta.db_table_comment
      fields: { marked: "*Field" }
      implies: [{ column: id, type: AutoField, key: true }]
      provides:
        AbstractBaseUser: password last_login
        PermissionsMixin: is_superuser
        AbstractUser: password last_login is_superuser username first_name last_name email is_staff is_active date_joined
        TimeStampedModel: created modified
        SoftDeletableModel: is_removed
        SoftDeleteModel: deleted_at restored_at transaction_id
        SafeDeleteModel: deleted deleted_by_cascade
        MPTTModel: lft rght tree_id level
        MP_Node: path depth numchild
        PolymorphicModel: polymorphic_ctype_id
        TreeNodeModel: >-
          tn_ancestors_pks tn_ancestors_count tn_children_pks tn_children_count tn_depth tn_descendants_pks
          tn_descendants_count tn_index tn_level tn_parent_id tn_priority tn_order tn_siblings_pks tn_siblings_count
  column:
    name: ^.db_column
    type: ^
    key: ^.primary_key
    comment: ^.db_comment ^.help_text ^.verbose_name
    skip: GenericForeignKey ImageSpecField
  relations:
    - marked: "*ForeignKey *OneToOneField *OneToOne"
      unless: GenericForeignKey
      target: ^.to ^.0
      column: ^.db_column
      named: "{field}_id"
      adds: true
      back: ^.related_name
      back_named: "{class|lower}_set"
    - { marked: "*ManyToManyField", unless: ^.through, kind: join, back: ^.related_name, back_named: "{class|lower}_set", target: ^.to ^.0, table: ^.db_table,
        table_named: "{table}_{field}", named: "{class|lower}_id", other_named: "{target|lower}_id",
        implies: [{ column: id, type: AutoField, key: true }] }
    - { marked: "*ManyToManyField", kind: join, target: ^.through }
  access:
    named_rows: true
    through: objects _default_manager _base_manager all_objects global_objects deleted_objects queryset model instance object
    starts: get_object_or_404 get_list_or_404
    leaves: values_list values count exists aggregate in_bulk
    holders: QuerySet Manager
    verbs:
      - read: >-
          all filter exclude get aget first last latest earliest count exists values values_list aggregate annotate
          select_related prefetch_related order_by in_bulk iterator only defer raw refresh_from_db get_object get_queryset
        insert: create acreate bulk_create abulk_create create_user create_superuser perform_create
        update: update aupdate bulk_update abulk_update partial_update perform_update
        save: save asave get_or_create aget_or_create update_or_create aupdate_or_create form_valid
        delete: delete adelete destroy perform_destroy
        unless_false: commit
      - { read: get_object_or_404 get_list_or_404, of: 0 }
      - { insert: add aadd, save: set aset, delete: remove aremove clear aclear, of: join }
    views:
      helper: serializer_class form_class
      hooks:
        { create: insert, perform_create: insert, update: update, perform_update: update, perform_destroy: delete,
          form_valid: save, get_queryset: read, get_object: read }
      model: queryset model Meta.model serializer_class form_class get_queryset
      bases:
        ModelViewSet: [read, insert, update, delete]
        ReadOnlyModelViewSet: [read]
        ListModelMixin: [read]
        RetrieveModelMixin: [read]
        CreateModelMixin: [insert]
        UpdateModelMixin: [read, update]
        DestroyModelMixin: [read, delete]
        ListAPIView: [read]
        RetrieveAPIView: [read]
        CreateAPIView: [insert]
        UpdateAPIView: [read, update]
        DestroyAPIView: [read, delete]
        ListCreateAPIView: [read, insert]
        RetrieveUpdateAPIView: [read, update]
        RetrieveDestroyAPIView: [read, delete]
        RetrieveUpdateDestroyAPIView: [read, update, delete]
        ListView: [read]
        DetailView: [read]
        CreateView: [insert]
        UpdateView: [read, update]
        DeleteView: [read, delete]
        GenericAPIView: []
        GenericViewSet: []
        ModelSerializer: []
        HyperlinkedModelSerializer: []
        ModelForm: []
workers:
  - kind: event
    immediate: true
    handlers:
      - { decorator: receiver, key: 0 signal, scope: sender }
      - { call: connect, on: Signal ModelSignal signals, handler: 0 receiver, key: (receiver), scope: sender 1 }
    senders:
      - { call: send send_robust asend asend_robust, on: Signal ModelSignal signals, key: (receiver), scope: sender 0 }
      - { call: save asave, key: "=pre_save,post_save", scope: type:(receiver), strict: true }
      - { call: delete adelete, key: "=pre_delete,post_delete", scope: type:(receiver), strict: true }
      - { call: create acreate get_or_create update_or_create, on: objects, key: "=pre_save,post_save", scope: (root), strict: true }
      - { call: delete adelete, on: objects, key: "=pre_delete,post_delete", scope: (root), strict: true }
  - kind: queue
    through: using
    handlers:
      - { decorator: task, from: django.tasks django_tasks, key: (own) }
      - { decorator: background, from: background_task, key: (own) }
      - { call: async_task, from: django_q, handler: "0", named: "0", key: (own), enqueues: true }
    senders:
      - { call: enqueue aenqueue, key: (receiver) }
  - kind: schedule
    handlers:
      - { call: schedule, from: django_q, named: 0 func, trigger: cron schedule_type }
      - { base: CronJobBase, methods: do, trigger: $schedule }
  - kind: command
    handlers:
      - { classes: "**/management/commands/[!_]*.py", methods: handle handle_label handle_app_config, key: (file) }
    senders:
      - { call: call_command, key: "0" }

settings:
  modules: "**/settings.py **/settings/*.py"
  maps:
    - { paths: django.conf.settings, kind: config, members: true, not: configure configured }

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
  guards:
    - { in: setting, names: MIDDLEWARE, files: &settings "**/*settings*.py **/settings/**", keep: checks, ignores: "Authentication* *RemoteUser* SessionAuth*" }
    - { in: base, bases: "*RequiredMixin UserPassesTestMixin", keep: all }
    - { in: base, bases: "*Mixin", method: dispatch, keep: checks }
    - { in: decorator, names: method_decorator, slot: "0", keep: checks }
    - { in: decorator, names: login_not_required, slot: self, lifts: LoginRequiredMiddleware }
    - { in: decorator, keep: checks, slot: self, ignores: "*_classes extend_schema* swagger_* action" }
    - { in: field, names: permission_required, keep: all }
    - { in: field, names: permission_classes, keep: all, method: get_permissions, setting: DEFAULT_PERMISSION_CLASSES, files: *settings, bases: "*APIView *ViewSet api_view" }
  summary:
    - { names: extend_schema, slot: summary }
    - { names: swagger_auto_schema, slot: operation_summary }
  tag:
    - { names: extend_schema swagger_auto_schema, slot: tags }
views:
  languages: jinja
  renders:
    - { calls: render, template: 1 template_name, paths: "templates/{name} {name}", context: 2 context }
    - { calls: render_to_string, template: 0 template_name, paths: "templates/{name} {name}", context: 1 context }
    - { calls: as_view, template: template_name, paths: "templates/{name} {name}", context: extra_context }
    - { decorators: inclusion_tag, template: 0 filename, paths: "templates/{name} {name}" }
    - assigned: template_name template change_form_template change_list_template email_template_name
      returned_by: get_template_names
      paths: "templates/{name} {name}"
    - { heirs: ListView, unless: template_name, paths: "templates/{app}/{model}_list" }
    - { heirs: DetailView, unless: template_name, paths: "templates/{app}/{model}_detail" }
    - { heirs: CreateView UpdateView, unless: template_name, paths: "templates/{app}/{model}_form" }
    - { heirs: DeleteView, unless: template_name, paths: "templates/{app}/{model}_confirm_delete" }
  context:
    sets: update
    methods: get_context_data
    models:
      field: model
      name_field: context_object_name
      lists: ListView
      one: "object {model}"
      many: "object_list {model}_list page_obj"
  offers:
    - { decorators: filter, name: name 0, prefix: "|" }
    - { calls: filter, name: "0", function: "1", prefix: "|" }
    - { decorators: tag, name: name 0, prefix: "%" }
    - { decorators: simple_tag simple_block_tag inclusion_tag, name: name, prefix: "%" }
