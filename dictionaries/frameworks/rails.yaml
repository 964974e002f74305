name: Rails
families: ruby
recognised: { modules: rails active_record active_support action_controller, manifest: rails, files: "**/config/routes.rb **/config/application.rb" }
conventions:
  calls:
    - { files: "**/app/helpers/**", kinds: type }
    - { kinds: type, names: ClassMethods }
    - { files: "**/db/*migrate/**", kinds: type }
  may_call:
    - { files: "**/app/{controllers,mailers,mailboxes,channels,policies,components}/** **/db/** **/config/** **/lib/generators/** **/previews/**" }
    - { kinds: type, names: "*{Job,Serializer,Decorator,Presenter,Validator,Input,Dashboard,Resource,Preview,Blueprint,Drop}" }
    - { kinds: method, private: true, names: "perform validate_each table_name_{prefix,suffix} use_relative_model_naming[?] default_url_options model_name persisted[?] cache_{key,version} read_attribute_for_* *_attributes= autosave_associated_records_for_* {before,after,around}_* current_user" }
    # A form or a hash of attributes calls a setter.
    - { kinds: method, names: "*=" }
routes:
  files: "**/config/routes.rb **/config/routes/**/*.rb"
  file_prefixes: { config/routes.rb: "" }
  calls:
    - { names: get post put patch delete options, free: true, handler: to action named, controller: controller }
    - { names: match, free: true, handler: to action named, controller: controller, methods: via }
    - { names: root, free: true, path: none, fixed: /, handler: to 0, method: GET }
    - { names: namespace, does: group, free: true, path: path 0, module: module 0 }
    - { names: scope, does: group, free: true, path: path 0, module: module, controller: controller }
    - { names: controller, does: group, free: true, path: none, controller: "0" }
    - { names: shallow, does: group, free: true, path: none, shallow: true }
    - { names: member, does: group, free: true, fixed: ^member }
    - { names: collection, does: group, free: true, fixed: ^collection }
    - { names: new, does: group, free: true, fixed: ^collection/new }
    - { names: concern, does: template, free: true }
    - { names: concerns, does: apply, free: true }
    - { names: draw, does: load, free: true, path: none, loads: "0", file: "config/routes/{name}.rb" }
    - names: resources
      does: resource
      free: true
      path: path
      controller: controller
      module: module
      param: id
      member: ":{param}"
      nested: ":{one}_{param}"
      actions:
        index: GET ^collection
        new: GET ^collection/new
        create: POST ^collection
        show: GET ^member
        edit: GET ^member/edit
        update: PUT,PATCH ^member
        destroy: DELETE ^member
    - names: resource
      does: resource
      free: true
      path: path
      controller: controller
      module: module
      actions:
        new: GET ^member/new
        create: POST ^member
        show: GET ^member
        edit: GET ^member/edit
        update: PUT,PATCH ^member
        destroy: DELETE ^member
