name: Spring
families: jvm
recognised: { modules: org.springframework }
conventions:
  may_call:
    # An interface that adds to a repository is found by its name.
    - { kinds: type, names: "*RepositoryImpl *RepositoryCustomImpl *CustomImpl *BeanInfo *Editor" }
