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
