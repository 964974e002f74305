# The sentences that describe code. Each is a clause: the capital and the full stop are added to it.
# Blanks are numbered in the order of their values. Chinese gains spaces around code and numbers as they are filled in.

# Joining
join.stop: { en: ., zh: 。 }
join.list: { en: ", ", zh: 、 }
join.and: { en: " and ", zh: 和 }
join.or: { en: " or ", zh: 或 }
join.more: { en: "{0} and {1} more", zh: "{0}等（共 {2} 个）" }
join.last_step: { en: ", then ", zh: 和 }
join.clause: { en: ", ", zh: ， }
join.clause_and: { en: ", and ", zh: ，并 }
join.then: { en: ", then ", zh: ，然后 }
join.cases: { en: "; ", zh: ； }
join.or_when: { en: " or ", zh: 或 }
join.last_case: { en: ", and ", zh: ， }

# Counts
count.over: { en: "over {0}", zh: "超过{0}" }
count.at_least: { en: "at least {0}", zh: "至少{0}" }
count.callers: { en: "{0} callers", zh: "{0} 个调用方" }
count.routes: { en: "{0} routes", zh: "{0} 条路由" }
count.components: { en: "{0} components", zh: "{0} 个组件" }
count.files: { en: "{0} {n|file|files}", zh: "{0} 个文件" }
count.features: { en: "{0} features", zh: "{0} 个功能模块" }
count.functions: { en: "{0} {n|function|functions}", zh: "{0} 个函数" }
count.types: { en: "{0} {n|type|types}", zh: "{0} 个类型" }
count.overrides: { en: "{0} {n|override|overrides}", zh: "{0} 处重写" }
count.calls: { en: "{0} more {n|call|calls}", zh: "{0} 处" }

# The author's words, and what a name means
doc.borrowed: { en: "(From {0}.)", zh: "（说明来自{0}）" }
name.then_doc: { en: "{0}: {1}", zh: "{0}：{1}" }
name.means: { en: "Its name means “{0}”.", zh: "名称意为“{0}”。" }

# What it is for in an application
purpose.handles: { en: "handles {0}", zh: "处理{0}" }
purpose.under: { en: "{0} under {1}", zh: "{1}下的{0}" }
purpose.with_view: { en: "{0} with the {n|view|views} {1}", zh: "{0}，渲染视图{1}" }
purpose.behind: { en: "{0}, behind {1}", zh: "{0}，须先通过{1}" }
purpose.open: { en: "{0}, which is open to anyone ({1})", zh: "{0}，允许匿名访问（{1}）" }
purpose.screen: { en: "the screen at {0}", zh: "{0}对应的页面" }
purpose.guards: { en: "guards {0}", zh: "为{0}做访问检查" }
purpose.declares: { en: "declares {0}", zh: "注册{0}" }
purpose.model: { en: "stands for a row of the table {0}", zh: "对应数据表{0}" }
purpose.points_to: { en: "its rows point to {0}", zh: "关联{0}" }
purpose.written_by: { en: "written by {0}", zh: "由{0}写入" }
purpose.message: { en: "a message, handled by {0}", zh: "消息，由{0}处理" }
purpose.message_between: { en: "a message, handled in the services {0}", zh: "消息，由服务{0}处理" }
purpose.sent_by: { en: "sent by {0}", zh: "由{0}发出" }
worker.schedule: { en: "runs on the {n|schedule|schedules} {0}", zh: "定时任务，按{0}执行" }
worker.background: { en: "keeps running in the background, as a {0}", zh: "以{0}的形式常驻后台" }
worker.queue: { en: "handles {0} from a queue, in the background", zh: "后台任务，消费队列中的{0}" }
worker.event: { en: "handles the {n|event|events} {0}", zh: "处理事件{0}" }
worker.command: { en: "runs as the {n|command|commands} {0}", zh: "实现命令{0}" }
worker.callback: { en: "a model's callback, run on {0}", zh: "模型回调，在{0}时执行" }
worker.request: { en: "handles {0}, which is sent through a mediator", zh: "处理经中介者发来的{0}" }
worker.startup: { en: runs as the application starts, zh: 应用启动时执行 }
worker.unregistered:
  en: "written to handle {0}, but nothing was found that registers it"
  zh: "用于处理{0}，但未找到注册它的代码"
worker.fired_by: { en: "triggered by {0}", zh: "由{0}触发" }
served.route: { en: "serves {0}", zh: "用于接口{0}" }
served.screen: { en: "serves the {n|screen|screens} at {0}", zh: "用于页面{0}" }
served.worker: { en: "used in handling {0}", zh: "处理{0}时用到" }
served.schedule: { en: "used by the scheduled job for {0}", zh: "用于定时任务{0}" }
ui.shows: { en: "shows {0}", zh: "包含组件{0}" }
ui.shown_by: { en: "shown in {0}", zh: "在{0}中使用" }
ui.props: { en: "the props of {0}", zh: "组件{0}的 props" }
ui.renders: { en: "renders {0}", zh: "渲染{0}" }

# What it does there
deed.through: { en: "through {1}, it {0}", zh: "通过{1}{0}" }
deed.may: { en: "through {1}, it can {0}", zh: "可能通过{1}{0}" }
deed.in: { en: "as implemented in {1}, it {0}", zh: "其实现{1}会{0}" }
deed.title: { en: " ({0})", zh: "（{0}）" }
do.insert: { en: "insert into {0}", zh: "向{0}插入记录" }
does.insert: { en: "inserts into {0}", zh: "向{0}插入记录" }
do.update: { en: "update {0}", zh: "更新{0}" }
does.update: { en: "updates {0}", zh: "更新{0}" }
do.save: { en: "save to {0}", zh: "写入{0}" }
does.save: { en: "saves to {0}", zh: "写入{0}" }
do.delete: { en: "delete from {0}", zh: "从{0}删除记录" }
does.delete: { en: "deletes from {0}", zh: "从{0}删除记录" }
do.write: { en: "write to {0}", zh: "写入{0}" }
does.write: { en: "writes to {0}", zh: "写入{0}" }
do.queue: { en: "queue {0}", zh: "向队列投递{0}" }
does.queue: { en: "queues {0}", zh: "向队列投递{0}" }
do.delay: { en: "queue {0} with a delay", zh: "经延迟队列投递{0}" }
does.delay: { en: "queues {0} with a delay", zh: "经延迟队列投递{0}" }
do.publish: { en: "publish {0}", zh: "发布事件{0}" }
does.publish: { en: "publishes {0}", zh: "发布事件{0}" }
do.send: { en: "trigger {0}", zh: "触发{0}" }
does.send: { en: "triggers {0}", zh: "触发{0}" }
do.request: { en: "request {0}", zh: "请求{0}" }
does.request: { en: "requests {0}", zh: "请求{0}" }
do.talk_to: { en: "use {0}", zh: "访问{0}" }
does.talk_to: { en: "uses {0}", zh: "访问{0}" }
do.read: { en: "read the {n|table|tables} {0}", zh: "查询{0}" }
does.read: { en: "reads the {n|table|tables} {0}", zh: "查询{0}" }
do.read_setting: { en: "read the {n|setting|settings} {0}", zh: "读取配置项{0}" }
does.read_setting: { en: "reads the {n|setting|settings} {0}", zh: "读取配置项{0}" }

# Groups of methods
group.construction: { en: Construction, zh: 构造 }
group.operations: { en: Main operations, zh: 主要操作 }
group.accessors: { en: Accessors, zh: 访问器 }
group.internals: { en: Internals, zh: 内部实现 }

# Conditions
guard.refuses.when: { en: "refuses {0}", zh: "以下情况拒绝请求：{0}" }
guard.refuses.also: { en: "refuses {0}; and in other cases", zh: "以下等情况拒绝请求：{0}" }
guard.refuses.may: { en: can refuse the request, zh: 可能拒绝请求 }
guard.redirects.when: { en: "redirects {0}", zh: "以下情况重定向：{0}" }
guard.redirects.also: { en: "redirects {0}; and in other cases", zh: "以下等情况重定向：{0}" }
guard.redirects.may: { en: can redirect the request, zh: 可能重定向请求 }
guard.never: { en: its own code turns nobody away, zh: 其自身代码不会拒绝任何请求 }
guard.saying: { en: "{0} ({1})", zh: "{0}（{1}）" }
guard.answers: { en: "the answer: {0}", zh: "判断规则：{0}" }
guard.answers_first: { en: "the answer: {0}; more cases follow", zh: "判断规则：{0}；其后还有其他分支" }
guard.case: { en: "{0}, {1}", zh: "{0}，{1}" }
guard.otherwise: { en: "otherwise {0}", zh: "否则{0}" }
guard.yes: { en: "yes", zh: 通过 }
guard.no: { en: "no", zh: 不通过 }
guard.only_if: { en: "yes if {0}", zh: "满足{0}才通过" }
guard.untold: { en: "by further tests, for which see its source", zh: "取决于其他条件，见源码" }
guard.long_test: { en: in a case that its source shows, zh: 某个较复杂的条件成立时（见源码） }
guard.fails: { en: "{0} fails", zh: "{0}出错" }
guard.see_source: { en: see its source for the conditions, zh: 具体条件见源码 }
guard.not: { en: "not {0}", zh: "{0}不成立" }
guard.and: { en: " and ", zh: 且 }
guard.asks: { en: "relies on {0}", zh: "依赖{0}" }
guard.reads: { en: "can read {0}", zh: "可能读取{0}" }
when.true: { en: "when {0}", zh: "当{0}时" }
when.false: { en: "unless {0}", zh: "当{0}不成立时" }
when.both: { en: "when {0} and {1}", zh: "当{0}且{1}时" }
when.is: { en: "when {0} is {1}", zh: "当{0}为{1}时" }
when.some_errors: { en: on some errors, zh: 遇到某些错误时 }
when.error: { en: on an error, zh: 出错时 }

# Calls
call.calls: { en: "calls {0}", zh: "调用{0}" }
call.in_order: { en: "calls {0}", zh: "依次调用{0}" }
call.creates: { en: "creates {0}", zh: "创建{0}" }
call.delegates: { en: "delegates to {0}", zh: "转交给{0}处理" }
call.itself: { en: itself, zh: 自身 }
call.with: { en: "{0} (with {1})", zh: "{0}（传入{1}）" }
call.in_loop: { en: "{0} in a loop", zh: "{0}（循环中）" }
call.when: { en: "{0} {1}", zh: "{1}{0}" }
call.sometimes: { en: "in some cases it {0}", zh: "视情况{0}" }
call.in_callbacks: { en: "in a callback it {0}", zh: "在回调中{0}" }
call.on_error: { en: "on an error it {0}", zh: "出错时{0}" }
call.on_some_errors: { en: "on some errors it {0}", zh: "遇到某些错误时{0}" }
call.finally: { en: "on the way out it {0}", zh: "退出前{0}" }
call.later: { en: "past its early exits, it {0}", zh: "若未提前返回，则{0}" }
call.inner: { en: "its inner function {0} {1}", zh: "内部函数{0}{1}" }
call.calls.may: { en: "can call {0}", zh: "可能调用{0}" }
call.creates.may: { en: "can create {0}", zh: "可能创建{0}" }
call.calls_or_creates: { en: "calls or creates {0}", zh: "调用或创建{0}" }
call.calls_or_creates.may: { en: "can call or create {0}", zh: "可能调用或创建{0}" }
call.for_each: { en: "{0} for each of {1}", zh: "{0}（对{1}的每一项）" }
call.constructor: { en: "the constructor of {0}", zh: "{0}的构造函数" }
call.base_constructor: { en: the constructor of its base type, zh: 父类的构造函数 }
call.namesake: { en: "another method named {0}", zh: "另一个同名方法{0}" }
call.own_constructor: { en: another of its constructors, zh: 本类的另一个构造函数 }
call.delegates_on: { en: "delegates to {0} on its {1}", zh: "转交给{1}的{0}处理" }
call.otherwise: { en: "otherwise it {0}", zh: "否则{0}" }
call.in_result: { en: "returns a function that {0}", zh: "返回一个函数，该函数{0}" }

# State
state.argument: { en: "its argument {0}", zh: "参数{0}" }
state.shared: { en: "the shared variable {0}", zh: "共享变量{0}" }
state.several_shared: { en: "the shared variables {0}", zh: "共享变量{0}" }
state.keeps: { en: "stores {n|an argument|its arguments} in {0}", zh: "把参数存入{0}" }
state.sets: { en: "sets {0}", zh: "把{0}" }
state.to: { en: "{0} to {1}", zh: "{0}设为{1}" }
state.changes: { en: "changes {0}", zh: "修改{0}" }
state.initialises: { en: "sets up {0}", zh: "初始化{0}" }
state.may_change: { en: "may change {0}", zh: "可能修改{0}" }
state.may_set: { en: "may set {0}", zh: "可能设置{0}" }
state.only_reads: { en: "reads {0}, and changes nothing", zh: "读取{0}，不修改状态" }
state.pure: { en: changes nothing outside itself, zh: 不修改任何外部状态 }

# Results
value.new: { en: "a new {0}", zh: "新建的{0}" }
value.result: { en: "the result of {0}", zh: "{0}的结果" }
value.recursion: { en: "the result of calling {0}", zh: "调用{0}的结果" }
value.itself: { en: the object itself, zh: 对象自身 }
value.function: { en: a function, zh: 一个函数 }
value.inner: { en: "its inner function {0}", zh: "内部函数{0}" }
value.field: { en: "its {0}", zh: "自身的{0}" }
result.returns: { en: "returns {0}", zh: "返回{0}" }
result.case: { en: "{0} {1}", zh: "{1}返回{0}" }
result.cases: { en: "returns {0}, and otherwise {1}", zh: "{0}，否则返回{1}" }
result.some_cases: { en: "returns {0}", zh: "{0}" }
result.at_end: { en: "unless it returns earlier, it returns {0}", zh: "若未提前返回，最后返回{0}" }
result.early: { en: "returns early {0}", zh: "{0}提前返回" }
result.yields: { en: yields its results one at a time, zh: 逐个产出结果 }
result.stub: { en: "not implemented here: it raises {0}", zh: "此处未实现，调用会抛出{0}" }
result.inner: { en: "returns its inner function {0}, which {1}", zh: "返回内部函数{0}，该函数{1}" }

# Errors, in the words of each programming language
raise.always: { en: "always raises {0}", zh: "总是抛出{0}" }
raise.when: { en: "raises {0} {1}", zh: "{1}抛出{0}" }
raise.may: { en: "can raise {0}", zh: "可能抛出{0}" }
raise.methods: { en: "its methods can raise {0}", zh: "其方法可能抛出{0}" }
throw.always: { en: "always throws {0}", zh: "总是抛出{0}" }
throw.when: { en: "throws {0} {1}", zh: "{1}抛出{0}" }
throw.may: { en: "can throw {0}", zh: "可能抛出{0}" }
throw.methods: { en: "its methods can throw {0}", zh: "其方法可能抛出{0}" }
fail.always: { en: "always fails with {0}", zh: "总是报错{0}" }
fail.when: { en: "fails with {0} {1}", zh: "{1}报错{0}" }
fail.may: { en: "can fail with {0}", zh: "可能报错{0}" }
fail.methods: { en: "its methods can fail with {0}", zh: "其方法可能报错{0}" }
panic.always: { en: always panics, zh: 总是 panic }
panic.when: { en: "panics {1}", zh: "{1}会 panic" }
panic.may: { en: can panic, zh: 可能 panic }
fail.made_by: { en: "the error from {0}", zh: "{0}生成的错误" }

# Effects
effect.may: { en: "can {0}", zh: "可能{0}" }
effect.by: { en: "{0} ({1})", zh: "{0}（{1}）" }
effect.through: { en: "{0} through {1}", zh: "通过{1}{0}" }
effect.in: { en: "{0} in {1}", zh: "在{1}中{0}" }
do.network: { en: use the network, zh: 访问网络 }
does.network: { en: uses the network, zh: 访问网络 }
do.database: { en: use a database, zh: 访问数据库 }
does.database: { en: uses a database, zh: 访问数据库 }
do.processes: { en: start a process, zh: 启动进程 }
does.processes: { en: starts a process, zh: 启动进程 }
do.writes_files: { en: change files, zh: 改动文件 }
does.writes_files: { en: changes files, zh: 改动文件 }
do.reads_files: { en: read the file system, zh: 读取文件系统 }
does.reads_files: { en: reads the file system, zh: 读取文件系统 }
do.opens_files: { en: open a file, zh: 打开文件 }
does.opens_files: { en: opens a file, zh: 打开文件 }
do.exits: { en: end the program, zh: 退出程序 }
does.exits: { en: ends the program, zh: 退出程序 }
do.sets_environment: { en: set environment variables, zh: 设置环境变量 }
does.sets_environment: { en: sets environment variables, zh: 设置环境变量 }
do.reads_environment: { en: read environment variables, zh: 读取环境变量 }
does.reads_environment: { en: reads environment variables, zh: 读取环境变量 }
do.concurrency: { en: start concurrent work, zh: 启动并发任务 }
does.concurrency: { en: starts concurrent work, zh: 启动并发任务 }
do.waits: { en: sleep, zh: 休眠等待 }
does.waits: { en: sleeps, zh: 休眠等待 }
do.prints: { en: print to the console, zh: 输出到控制台 }
does.prints: { en: prints to the console, zh: 输出到控制台 }
do.logs: { en: write to the log, zh: 写日志 }
does.logs: { en: writes to the log, zh: 写日志 }
do.random: { en: use random numbers, zh: 使用随机数 }
does.random: { en: uses random numbers, zh: 使用随机数 }
do.clock: { en: read the clock, zh: 读取当前时间 }
does.clock: { en: reads the clock, zh: 读取当前时间 }

# Roles, as named in roles.yaml
role.program: { en: a program starts here, zh: 程序从这里启动 }
role.script: { en: runs as a program, zh: 可作为程序直接运行 }
role.cached: { en: its result is cached, zh: 结果会被缓存 }
role.deprecated: { en: deprecated, zh: 已弃用 }
role.context_manager: { en: made for a “with” block, zh: 供 with 语句使用 }
role.transactional: { en: runs in a transaction, zh: 在事务中执行 }
role.scheduled: { en: runs on a schedule, zh: 定时执行 }
role.listener: { en: runs when an event or message arrives, zh: 收到事件或消息时执行 }
role.command: { en: registered as a command, zh: 注册为一条命令 }
role.task: { en: registered as a task, zh: 注册为一个任务 }
role.bean: { en: provides an object for dependency injection, zh: 为依赖注入提供对象 }
role.startup: { en: runs once its object is constructed, zh: 对象构造完成后执行 }
role.shutdown: { en: runs before its object is destroyed, zh: 对象销毁前执行 }
role.protected: { en: guarded by an access check, zh: 执行前先做权限检查 }
role.error_handler: { en: registered as an error handler, zh: 注册为错误处理函数 }
role.entity: { en: mapped to a database table, zh: 映射到数据库表 }
role.controller: { en: "a controller: its methods answer requests", zh: 控制器，其方法负责响应请求 }
role.error: { en: an error type, zh: 错误类型 }
role.warning: { en: a kind of warning, zh: 警告类型 }
role.enumeration: { en: an enumeration, zh: 枚举类型 }
role.protocol: { en: "a protocol: any object with these members fits", zh: 协议类型，具备这些成员的对象都符合 }
role.record: { en: a plain record, zh: 纯数据记录 }
role.thread: { en: runs as a thread, zh: 作为线程运行 }
role.on_enter: { en: runs on entering a “with” block, zh: 进入 with 语句时执行 }
role.on_exit: { en: runs on leaving a “with” block, zh: 离开 with 语句时执行 }
role.on_call: { en: runs when the object is called like a function, zh: 把对象当作函数调用时执行 }
role.on_missing_attribute: { en: runs when a member is not found, zh: 找不到成员时执行 }
role.on_loop: { en: runs when a loop goes over the object, zh: 遍历该对象时执行 }
role.on_index: { en: runs when the object is indexed, zh: 按下标取值时执行 }
role.on_compare: { en: runs when the object is tested for equality, zh: 比较是否相等时执行 }
role.on_dispose: { en: runs when the object is destroyed, zh: 对象销毁时执行 }
role.on_subclass: { en: runs when a subclass is defined, zh: 定义子类时执行 }

# Ties to other code
tie.implemented_in: { en: "implemented in {0}", zh: "由{0}实现" }
tie.overridden_in: { en: "overridden in {0}", zh: "被{0}重写" }
tie.callback: { en: "handed on as a value by {0}; no direct call was found", zh: "由{0}作为值传递，未发现直接调用" }
tie.taken_by: { en: "passed to {0}", zh: "用作{0}的参数" }
tie.created_in: { en: "created in {0}", zh: "由{0}创建" }
tie.implemented_by: { en: "implemented by {0}", zh: "由{0}实现" }
tie.extended_by: { en: "extended by {0}", zh: "子类有{0}" }
tie.embedded_in: { en: "embedded in {0}", zh: "内嵌于{0}" }
use.all_in: { en: "its {0} are all in {1}", zh: "{0}都在{1}中" }
use.files: { en: "it has {0} in {1}", zh: "共有{0}，分布在{1}中" }
use.features: { en: "it has {0} in {1}, across {2}", zh: "共有{0}，分布在{1}、{2}中" }
use.imported: { en: "imported by {0} across {1}", zh: "被{1}的{0}导入" }

# Types
type.requires: { en: "whatever implements it must provide {0}", zh: "实现方须提供{0}" }
type.leaves: { en: "leaves {0} to its subtypes", zh: "留给子类实现的有{0}" }
type.implements: { en: "implements {0} with {1}", zh: "实现{0}的{1}" }
type.overrides: { en: "overrides {1} of {0}", zh: "重写{0}的{1}" }
type.values: { en: "{n|its only value is|its values are} {0}", zh: "取值有{0}" }
type.constants: { en: "defines the {n|constant|constants} {0}", zh: "定义常量{0}" }
type.shape: { en: "has the {n|member|members} {0}", zh: "包含成员{0}" }
type.adds: { en: "adds the {n|member|members} {0}", zh: "增加了成员{0}" }
type.data: { en: "a data holder for {0}", zh: "数据载体，保存{0}" }
type.offers: { en: "offers {0}", zh: "提供方法{0}" }
type.holds: { en: "holds {0}", zh: "包含字段{0}" }
type.wraps:
  en: "wraps {0}: {1} of its {2} methods pass the call on to it"
  zh: "对{0}的包装：{2} 个方法中有 {1} 个把调用转发给它"
type.changed_by: { en: "{1} {n|changes|change} {0}", zh: "{1}会修改{0}" }
type.workhorse: { en: "{1} of its {2} methods go through {0}", zh: "{2} 个方法中有 {1} 个会调用{0}" }
type.relies_on: { en: "relies on {0}", zh: "依赖{0}" }
type.only_workhorse: { en: "all {2} of its methods go through {0}", zh: "{2} 个方法都会调用{0}" }

# Files and folders
file.of: { en: "{0}: {1}", zh: "{0}：{1}" }
file.defines: { en: "defines {0}", zh: "定义了{0}" }
file.sets: { en: "sets {0}", zh: "定义了{0}" }
file.gathers: { en: "defines nothing itself, and brings in {0}", zh: "自身没有定义，只引入{0}" }
file.on_load: { en: "when loaded, it {0}", zh: "加载时{0}" }
file.rendered_by: { en: "a template, rendered by {0}", zh: "模板，由{0}渲染" }
file.template_calls: { en: "its markup calls {0}", zh: "模板中调用了{0}" }
file.tests: { en: "test code that exercises {0}", zh: "测试代码，调用了{0}" }
file.used_for: { en: "other files mostly use {0}", zh: "其他文件主要用到{0}" }
folder.tests: { en: test code, zh: 测试代码 }
folder.around: { en: "built around {0}", zh: "核心是{0}" }

# If you change it
change.reaches: { en: "a change can reach {0} in {1}", zh: "改动可能影响{0}，涉及{1}" }
change.few: { en: "a change can reach {0}", zh: "改动可能影响{0}" }
change.files: { en: "a change can reach the types or top-level code of {0}", zh: "改动可能影响{0}中的类型或顶层代码" }
change.none:
  en: no use of it was found outside tests; a framework or reflection may still reach it
  zh: 测试之外未发现使用它的代码，但框架或反射仍可能用到它
change.none_public:
  en: "no use of it was found outside tests, but it is public: other projects or a framework may rely on it"
  zh: 测试之外未发现使用它的代码，但它是公开的，其他项目或框架可能依赖它
change.routes: { en: "it affects the {n|route|routes} {0}", zh: "会影响路由{0}" }
change.many_routes: { en: "it affects {0}, such as {1}", zh: "会影响{0}，例如{1}" }
change.programs: { en: "it reaches the program in {0}", zh: "会影响{0}中的程序入口" }
change.subtypes: { en: "{0} {n|builds|build} on it directly", zh: "有{0}直接继承或实现它" }
change.overrides: { en: "{0} must be kept in step", zh: "还有{0}需要保持一致" }
change.base: { en: "it must keep to the contract of {0}", zh: "它需要遵守{0}的约定" }
change.tests: { en: "tests that reach it: {0}", zh: "能触及它的测试：{0}" }
change.indirect_tests: { en: "tests that reach it, only through other code: {0}", zh: "只有间接触及它的测试：{0}" }
change.many_tests: { en: "{0}, among {1}", zh: "{0}等（{1}）" }
change.untested: { en: no test was found to reach it, zh: 未发现能触及它的测试 }
change.no_tests: { en: no tests were found in the project, zh: 项目中未发现测试 }
change.unresolved:
  en: "{0} named {1} could not be resolved, and may lead here too"
  zh: "另有{0}名为{1}的调用未能解析，也可能指向这里"
change.unresolved_members:
  en: "some calls named {0} could not be resolved, and may lead here too"
  zh: "还有一些调用未能解析，也可能指向这里，名称是{0}"
change.library:
  en: "{0} overrides a library's method, so the library may call it too"
  zh: "{0}重写了库的方法，库也可能调用它"
