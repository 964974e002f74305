name: JavaScript
families: javascript
conventions:
  calls:
    - { kinds: method, names: toJSON toString toLocaleString valueOf then handleEvent }
    - { names: "__*", private: true }
    - { files: "**/*.d.{ts,mts,cts}", private: true }
  may_call:
    - { files: "**/*.config.* **/*.conf.* **/.*rc.* **/{gulpfile,Gulpfile,Gruntfile,knexfile,dangerfile,plopfile}.* **/.pnpmfile.*" }
    - { kinds: method, names: "next return throw start pull cancel transform flush write close abort acceptNode connectedCallback disconnectedCallback adoptedCallback attributeChangedCallback observedAttributes formAssociated form*Callback" }
    - { owners: "*Handler", kinds: method, names: "get set has apply construct ownKeys defineProperty deleteProperty getOwnPropertyDescriptor getPrototypeOf setPrototypeOf" }
