# Chinese sentence patterns, with the keys of en.yaml. Spaces around code and numbers are added when they are filled in.
group.construction: 构造
group.operations: 主要操作
group.accessors: 访问器
group.internals: 内部实现
