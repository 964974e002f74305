name: A Go command line
families: go
recognised: { modules: github.com/spf13 github.com/alecthomas/kong github.com/charmbracelet }
conventions:
  may_call:
    - { kinds: method, names: "Run Validate {Before,After}{Apply,Resolve,Reset} Help Init Update View FilterValue Title Description" }
