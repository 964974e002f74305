name: A Go ORM
families: go
recognised: { modules: gorm.io github.com/jinzhu/gorm xorm.io github.com/uptrace/bun github.com/beego }
conventions:
  calls:
    - { kinds: method, names: "TableName {Before,After}{Save,Create,Update,Delete,Find,Insert,Load,Set} Gorm* Table{Index,Unique,Engine} {From,To}DB" }
  may_call:
    - { kinds: method, names: LogMode Info Warn Trace Initialize }
