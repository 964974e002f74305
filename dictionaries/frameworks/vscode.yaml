name: VS Code
families: javascript
recognised: { modules: vscode }
conventions:
  calls:
    - { kinds: function value, names: activate deactivate }
