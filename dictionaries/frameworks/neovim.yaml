name: Neovim
families: lua
recognised: { files: "**/{plugin,ftplugin,after}/*.{lua,vim} **/lua/**/{init,health}.lua" }
conventions:
  may_call:
    - { names: check config }
