name: MyBatis
families: jvm
recognised: { modules: org.apache.ibatis org.mybatis com.baomidou }
conventions:
  may_call:
    - { kinds: type, names: "*Mapper *Dao" }
