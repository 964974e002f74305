name: Ansible
families: python
recognised: { modules: ansible }
conventions:
  calls:
    - { names: "DOCUMENTATION EXAMPLES RETURN ANSIBLE_METADATA {Action,Callback,Filter,Lookup,Test,Inventory,Vars}Module ModuleDocFragment filters tests" }
