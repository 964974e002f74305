name: An object mapper
families: jvm
recognised:
  modules: jakarta.persistence javax.persistence org.hibernate jakarta.xml.bind javax.xml.bind com.fasterxml.jackson
conventions:
  may_call:
    - { kinds: method, private: true, names: "{get,set,is}[A-Z]* {before,after}{Marshal,Unmarshal}" }
