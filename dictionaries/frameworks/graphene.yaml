name: Graphene
families: python
recognised: { modules: graphene graphene_django }
conventions:
  may_call:
    - { kinds: method, names: "resolve_* mutate* subscribe_* is_type_of get_node" }
