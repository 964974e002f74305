# Chinese sentence patterns, with the keys of en.yaml. Spaces around code and numbers are added when they are filled in.

# Joining
join.stop: 。
join.list: 、
join.and: 和
join.or: 或
join.more: "{0}等（共 {2} 个）"
join.last_step: 和
join.clause: ，
join.clause_and: ，并
join.then: ，然后
join.cases: ；
join.or_when: 或
join.last_case: ，

# Counts
count.over: 超过{0}
count.at_least: 至少{0}
count.callers: "{0} 个调用方"
count.routes: "{0} 条路由"
count.files: "{0} 个文件"
count.features: "{0} 个功能模块"
count.functions: "{0} 个函数"
count.types: "{0} 个类型"
count.overrides: "{0} 处重写"
count.calls: "{0} 处"

# The author's words, and what a name means
doc.borrowed: （说明来自{0}）
name.then_doc: "{0}：{1}"
name.means: 名称意为“{0}”。

# Groups of methods
group.construction: 构造
group.operations: 主要操作
group.accessors: 访问器
group.internals: 内部实现

# Conditions
when.true: 当{0}时
when.false: 当{0}不成立时
when.both: 当{0}且{1}时
when.is: 当{0}为{1}时
when.some_errors: 遇到某些错误时
when.error: 出错时

# Calls
call.calls: 调用{0}
call.in_order: 依次调用{0}
call.creates: 创建{0}
call.delegates: 转交给{0}处理
call.itself: 自身
call.with: "{0}（传入{1}）"
call.in_loop: "{0}（循环中）"
call.when: "{1}{0}"
call.sometimes: 视情况{0}
call.in_callbacks: 在回调中{0}
call.on_error: 出错时{0}
call.on_some_errors: 遇到某些错误时{0}
call.finally: 退出前{0}
call.later: 若未提前返回，则{0}
call.inner: 内部函数{0}{1}
call.calls.may: 可能调用{0}
call.creates.may: 可能创建{0}
call.calls_or_creates: 调用或创建{0}
call.calls_or_creates.may: 可能调用或创建{0}
call.for_each: "{0}（对{1}的每一项）"
call.constructor: "{0}的构造函数"
call.base_constructor: 父类的构造函数
call.namesake: 另一个同名方法{0}
call.own_constructor: 本类的另一个构造函数
call.delegates_on: 转交给{1}的{0}处理
call.otherwise: 否则{0}
call.in_result: 返回一个函数，该函数{0}

# State
state.argument: 参数{0}
state.shared: 共享变量{0}
state.keeps: 把参数存入{0}
state.sets: 把{0}
state.to: "{0}设为{1}"
state.changes: 修改{0}
state.initialises: 初始化{0}
state.may_change: 可能修改{0}
state.may_set: 可能设置{0}
state.reads: 读取{0}
state.only_reads: 读取{0}，不修改状态
state.pure: 不修改任何外部状态
state.given: 保存传入的{0}

# Results
value.new: 新建的{0}
value.result: "{0}的结果"
value.recursion: 调用{0}的结果
value.itself: 对象自身
value.function: 一个函数
value.inner: 内部函数{0}
value.field: 自身的{0}
result.returns: 返回{0}
result.case: "{1}返回{0}"
result.cases: "{0}，否则返回{1}"
result.some_cases: "{0}"
result.at_end: 若未提前返回，最后返回{0}
result.early: "{0}提前返回"
result.yields: 逐个产出结果
result.stub: 此处未实现，调用会抛出{0}
result.inner: 返回内部函数{0}，该函数{1}

# Errors, in the words of each programming language
raise.always: 总是抛出{0}
raise.when: "{1}抛出{0}"
raise.may: 可能抛出{0}
raise.methods: 其方法可能抛出{0}
throw.always: 总是抛出{0}
throw.when: "{1}抛出{0}"
throw.may: 可能抛出{0}
throw.methods: 其方法可能抛出{0}
fail.always: 总是报错{0}
fail.when: "{1}报错{0}"
fail.may: 可能报错{0}
fail.methods: 其方法可能报错{0}
panic.always: 总是 panic
panic.when: "{1}会 panic"
panic.may: 可能 panic
fail.made_by: "{0}生成的错误"

# Effects
effect.may: 可能{0}
effect.by: "{0}（{1}）"
effect.through: 通过{1}{0}
effect.in: 在{1}中{0}
do.network: 访问网络
does.network: 访问网络
do.database: 访问数据库
does.database: 访问数据库
do.processes: 启动进程
does.processes: 启动进程
do.writes_files: 改动文件
does.writes_files: 改动文件
do.reads_files: 读取文件系统
does.reads_files: 读取文件系统
do.opens_files: 打开文件
does.opens_files: 打开文件
do.exits: 退出程序
does.exits: 退出程序
do.sets_environment: 设置环境变量
does.sets_environment: 设置环境变量
do.reads_environment: 读取环境变量
does.reads_environment: 读取环境变量
do.concurrency: 启动并发任务
does.concurrency: 启动并发任务
do.waits: 休眠等待
does.waits: 休眠等待
do.prints: 输出到控制台
does.prints: 输出到控制台
do.logs: 写日志
does.logs: 写日志
do.random: 使用随机数
does.random: 使用随机数
do.clock: 读取当前时间
does.clock: 读取当前时间

# Roles, as named in roles.yaml
role.program: 程序从这里启动
role.script: 可作为程序直接运行
role.cached: 结果会被缓存
role.deprecated: 已弃用
role.context_manager: 供 with 语句使用
role.transactional: 在事务中执行
role.scheduled: 定时执行
role.listener: 收到事件或消息时执行
role.command: 注册为一条命令
role.task: 注册为一个任务
role.bean: 为依赖注入提供对象
role.startup: 对象构造完成后执行
role.shutdown: 对象销毁前执行
role.protected: 执行前先做权限检查
role.error_handler: 注册为错误处理函数
role.entity: 映射到数据库表
role.controller: 控制器，其方法负责响应请求
role.injected: 由依赖注入提供
role.error: 错误类型
role.warning: 警告类型
role.enumeration: 枚举类型
role.protocol: 协议类型，具备这些成员的对象都符合
role.record: 纯数据记录
role.thread: 作为线程运行
role.on_enter: 进入 with 语句时执行
role.on_exit: 离开 with 语句时执行
role.on_call: 把对象当作函数调用时执行
role.on_missing_attribute: 找不到成员时执行
role.on_loop: 遍历该对象时执行
role.on_index: 按下标取值时执行
role.on_compare: 比较是否相等时执行
role.on_dispose: 对象销毁时执行
role.on_subclass: 定义子类时执行

# Ties to other code
tie.implemented_in: 由{0}实现
tie.overridden_in: 被{0}重写
tie.callback: 由{0}作为值传递，未发现直接调用
tie.created_in: 由{0}创建
tie.implemented_by: 由{0}实现
tie.extended_by: 子类有{0}
tie.embedded_in: 内嵌于{0}
use.all_in: "{0}都在{1}中"
use.files: 共有{0}，分布在{1}中
use.features: 共有{0}，分布在{1}、{2}中
use.imported: 被{1}的{0}导入

# Types
type.requires: 实现方须提供{0}
type.leaves: 留给子类实现的有{0}
type.implements: 实现{0}的{1}
type.overrides: 重写{0}的{1}
type.values: 取值有{0}
type.constants: 定义常量{0}
type.shape: 包含成员{0}
type.data: 数据载体，保存{0}
type.offers: 提供方法{0}
type.holds: 包含字段{0}
type.wraps: 对{0}的包装：{2} 个方法中有 {1} 个把调用转发给它
type.changed_by: "{1}会修改{0}"
type.workhorse: "{2} 个方法中有 {1} 个会调用{0}"
type.relies_on: 依赖{0}
type.only_workhorse: "{2} 个方法都会调用{0}"

# Files and folders
file.of: "{0}：{1}"
file.defines: 定义了{0}
file.sets: 定义了{0}
file.gathers: 自身没有定义，只引入{0}
file.on_load: 加载时{0}
file.tests: 测试代码，调用了{0}
file.used_for: 其他文件主要用到{0}
folder.tests: 测试代码
folder.around: 核心是{0}

# If you change it
change.reaches: 改动可能影响{0}，涉及{1}
change.few: 改动可能影响{0}
change.files: 改动可能影响{0}中的类型或顶层代码
change.none: 测试之外未发现使用它的代码，但框架或反射仍可能用到它
change.none_public: 测试之外未发现使用它的代码，但它是公开的，其他项目或框架可能依赖它
change.routes: 会影响路由{0}
change.many_routes: 会影响{0}，例如{1}
change.programs: 会影响{0}中的程序入口
change.subtypes: 有{0}直接继承或实现它
change.overrides: 还有{0}需要保持一致
change.base: 它需要遵守{0}的约定
change.tests: 能触及它的测试：{0}
change.indirect_tests: 只有间接触及它的测试：{0}
change.many_tests: "{0}等（{1}）"
change.untested: 未发现能触及它的测试
change.no_tests: 项目中未发现测试
change.unresolved: 另有{0}名为{1}的调用未能解析，也可能指向这里
change.unresolved_members: 还有一些调用未能解析，也可能指向这里，名称是{0}
change.library: "{0}重写了库的方法，库也可能调用它"
