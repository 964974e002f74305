# Adjectives and participles: states and qualities.
absent: {adj: 不存在}
absolute: {adj: 绝对}
abstract: {adj: 抽象}
acceptable: {adj: 可接受}
accessible: {adj: 可访问}
active: {adj: 活跃, synonyms: [激活, 生效]}
actual: {adj: 实际}
adaptive: {adj: 自适应}
additional: {adj: 附加, synonyms: [额外]}
adjacent: {adj: 相邻}
advanced: {adj: 高级}
alive: {adj: 存活, synonyms: [在线]}
allowed: {adj: 允许}
alternate: {adj: 备用}
alternative: {adj: 备选}
ambiguous: {adj: 有歧义}
anonymous: {adj: 匿名}
applicable: {adj: 适用}
approximate: {adj: 近似}
arbitrary: {adj: 任意}
ascending: {adj: 升序, synonyms: [正序]}
assignable: {adj: 可赋值}
async: {adj: 异步, synonyms: [asynchronous]}
asynchronous: {adj: 异步}
authenticated: {adj: 已认证, synonyms: [已登录]}
authorized: {adj: 已授权}
auto: {adj: 自动, synonyms: [automatic]}
automatic: {adj: 自动}
auxiliary: {adj: 辅助}
available: {adj: 可用, synonyms: [空闲]}
aware: {adj: 感知}
backward: {adj: 向后}
bad: {adj: 错误, synonyms: [坏]}
bare: {adj: 裸}
base: {adj: 基础, noun: 基类, synonyms: [基本, 父类]}
basic: {adj: 基本, synonyms: [基础]}
best: {adj: 最佳}
better: {adj: 更好}
bidirectional: {adj: 双向}
big: {adj: 大}
blank: {adj: 空白, synonyms: [empty, 空行]}
blocking: {adj: 阻塞}
bottom: {adj: 底部}
bounded: {adj: 有界}
brief: {adj: 简要}
broken: {adj: 损坏, synonyms: [断开]}
buffered: {adj: 带缓冲}
built: {adj: 已构建}
builtin: {adj: 内置, synonyms: [内建, 自带]}
bulk: {adj: 批量, synonyms: [batch]}
busy: {adj: 忙碌, synonyms: [繁忙]}
cached: {adj: 已缓存}
callable: {adj: 可调用, noun: 可调用对象}
cancelable: {adj: 可取消}
cancellable: {adj: 可取消}
cancelled: {adj: 已取消, synonyms: [canceled]}
canonical: {adj: 规范}
capable: {adj: 有能力}
caught: {adj: 已捕获}
chosen: {adj: 已选择}
circular: {adj: 循环, synonyms: [环形]}
classic: {adj: 经典}
closed: {adj: 已关闭}
closest: {adj: 最近}
cold: {adj: 冷}
common: {adj: 通用, synonyms: [公共, 常用]}
comparable: {adj: 可比较}
compatible: {adj: 兼容}
completed: {adj: 已完成}
complex: {adj: 复杂, noun: 复数}
composite: {adj: 复合, synonyms: [组合]}
compound: {adj: 复合}
concrete: {adj: 具体}
conditional: {adj: 条件}
configurable: {adj: 可配置}
connectable: {adj: 可连接}
connected: {adj: 已连接}
consecutive: {adj: 连续}
consistent: {adj: 一致}
contiguous: {adj: 连续}
continuous: {adj: 持续}
convertible: {adj: 可转换}
copyable: {adj: 可复制}
corrupt: {adj: 损坏}
critical: {adj: 严重, synonyms: [关键]}
cross: {adj: 跨, synonyms: [交叉]}
cumulative: {adj: 累计}
current: {adj: 当前, synonyms: [目前]}
custom: {adj: 自定义, synonyms: [定制]}
cyclic: {adj: 循环}
dangerous: {adj: 危险}
dark: {adj: 深色}
dead: {adj: 失效}
deep: {adj: 深层, synonyms: [深度]}
default: {adj: 默认, noun: 默认值, synonyms: [缺省]}
deferred: {adj: 延迟}
deleted: {adj: 已删除}
dense: {adj: 稠密}
dependent: {adj: 依赖}
deprecated: {adj: 已弃用, synonyms: [废弃, 弃用, 过时]}
descending: {adj: 降序, synonyms: [倒序]}
deterministic: {adj: 确定性}
different: {adj: 不同}
direct: {adj: 直接}
dirty: {adj: 已改动, synonyms: [脏]}
disabled: {adj: 已禁用, synonyms: [禁用]}
disconnected: {adj: 已断开}
disjoint: {adj: 不相交}
disposable: {adj: 可释放}
distinct: {adj: 不重复, synonyms: [去重]}
done: {adj: 已完成, synonyms: [finished, 完成]}
double: {adj: 双精度, synonyms: [双, 两倍]}
dual: {adj: 双}
dummy: {adj: 占位, synonyms: [虚设]}
duplicate: {adj: 重复, verb: 复制, synonyms: [副本, unique]}
dynamic: {adj: 动态}
eager: {adj: 立即}
earliest: {adj: 最早}
early: {adj: 提前}
easy: {adj: 简易}
editable: {adj: 可编辑}
effective: {adj: 有效, synonyms: [生效]}
elapsed: {adj: 已耗时, synonyms: [耗时, 已用时间]}
eligible: {adj: 符合条件}
embedded: {adj: 嵌入式, synonyms: [内嵌]}
empty: {adj: 空, verb: 清空, synonyms: [blank, 为空, 空白, 空值]}
enabled: {adj: 已启用, synonyms: [开启]}
enough: {adj: 足够}
entire: {adj: 整个}
enumerable: {adj: 可枚举}
ephemeral: {adj: 临时}
equal: {adj: 相等, synonyms: [same, 等于, 相同]}
equivalent: {adj: 等价}
even: {adj: 偶数}
exact: {adj: 精确, synonyms: [准确]}
exceptional: {adj: 异常}
exclusive: {adj: 独占, synonyms: [排他]}
executable: {adj: 可执行, noun: 可执行文件}
exhaustive: {adj: 穷尽}
existing: {adj: 已有, synonyms: [现有]}
expected: {adj: 预期, synonyms: [期望]}
experimental: {adj: 实验性}
expired: {adj: 已过期, synonyms: [过期, 失效]}
explicit: {adj: 显式}
extended: {adj: 扩展}
external: {adj: 外部}
extra: {adj: 额外, synonyms: [附加]}
failed: {adj: 失败}
fair: {adj: 公平}
"false": {adj: 假}
far: {adj: 远}
fast: {adj: 快速, synonyms: [quick, 快]}
fatal: {adj: 致命}
final: {adj: 最终}
finished: {adj: 已结束}
finite: {adj: 有限}
first: {adj: 第一个, synonyms: [首个, 首次]}
fixed: {adj: 固定}
flat: {adj: 扁平}
flexible: {adj: 灵活}
forbidden: {adj: 禁止访问, synonyms: [禁止]}
foreign: {adj: 外部}
found: {adj: 已找到}
fresh: {adj: 新鲜}
friendly: {adj: 友好}
frozen: {adj: 已冻结}
full: {adj: 完整, synonyms: [已满, 全部]}
general: {adj: 通用}
generic: {adj: 通用, noun: 泛型}
given: {adj: 给定}
global: {adj: 全局, synonyms: [全球]}
gone: {adj: 已消失}
good: {adj: 良好}
graceful: {adj: 优雅}
greater: {adj: 大于}
hard: {adj: 硬}
hashable: {adj: 可哈希}
heavy: {adj: 重}
held: {adj: 已持有}
hidden: {adj: 隐藏, synonyms: [不可见]}
high: {adj: 高}
highest: {adj: 最高}
horizontal: {adj: 水平, synonyms: [横向]}
hot: {adj: 热, synonyms: [热门]}
huge: {adj: 巨大}
hybrid: {adj: 混合}
idempotent: {adj: 幂等}
identical: {adj: 相同}
idle: {adj: 空闲, synonyms: [闲置]}
illegal: {adj: 非法}
immediate: {adj: 立即, synonyms: [即时]}
immutable: {adj: 不可变}
implicit: {adj: 隐式}
implied: {adj: 隐含}
important: {adj: 重要}
improper: {adj: 不当}
inactive: {adj: 未激活, synonyms: [不活跃]}
inbound: {adj: 入站}
inclusive: {adj: 包含边界}
incoming: {adj: 传入, synonyms: [入站]}
incompatible: {adj: 不兼容}
incomplete: {adj: 不完整, synonyms: [未完成]}
inconsistent: {adj: 不一致}
incorrect: {adj: 不正确}
incremental: {adj: 增量}
independent: {adj: 独立}
indirect: {adj: 间接}
individual: {adj: 单个}
inexact: {adj: 不精确}
infinite: {adj: 无限, synonyms: [死循环]}
initial: {adj: 初始, synonyms: [最初]}
initialized: {adj: 已初始化}
inline: {adj: 内联, synonyms: [行内]}
inner: {adj: 内部, synonyms: [内层]}
insecure: {adj: 不安全}
insensitive: {adj: 不敏感}
insufficient: {adj: 不足}
interactive: {adj: 交互式}
interior: {adj: 内部}
intermediate: {adj: 中间}
internal: {adj: 内部, synonyms: [内置]}
invalid: {adj: 无效, synonyms: [illegal, 非法, 不合法]}
inverse: {adj: 逆}
invisible: {adj: 不可见}
iterable: {adj: 可迭代, noun: 可迭代对象}
iterative: {adj: 迭代式}
kept: {adj: 已保留}
known: {adj: 已知}
large: {adj: 大}
larger: {adj: 更大}
largest: {adj: 最大}
last: {adj: 最后一个, synonyms: [最后, 上次]}
late: {adj: 延迟}
latest: {adj: 最新, synonyms: [最近]}
lazy: {adj: 惰性, synonyms: [懒加载, 延迟]}
leading: {adj: 前导, synonyms: [开头]}
left: {adj: 左, synonyms: [左侧]}
legacy: {adj: 旧版, synonyms: [遗留]}
legal: {adj: 合法}
lenient: {adj: 宽松}
less: {adj: 小于}
light: {adj: 浅色, synonyms: [轻量]}
linear: {adj: 线性}
lite: {adj: 精简}
little: {adj: 小}
live: {adj: 实时, synonyms: [直播]}
loaded: {adj: 已加载}
local: {adj: 本地, synonyms: [局部, 局部变量]}
locked: {adj: 已锁定}
logical: {adj: 逻辑}
long: {adj: 长}
longest: {adj: 最长}
loose: {adj: 宽松}
lossy: {adj: 有损}
lost: {adj: 丢失}
low: {adj: 低}
lower: {adj: 小写, synonyms: [下限, 较低]}
lowest: {adj: 最低}
made: {adj: 已创建}
main: {adj: 主, synonyms: [主要]}
major: {adj: 主要}
malformed: {adj: 格式错误}
mandatory: {adj: 强制}
manual: {adj: 手动, synonyms: [人工]}
mass: {adj: 批量, noun: 质量, synonyms: [群发]}
maximum: {adj: 最大, noun: 最大值, synonyms: [上限]}
medium: {adj: 中等}
middle: {adj: 中间}
mini: {adj: 迷你}
minimal: {adj: 最小}
minimum: {adj: 最小, noun: 最小值, synonyms: [下限]}
minor: {adj: 次要}
missing: {adj: 缺失, synonyms: [缺少, 少了, 漏掉, 丢失]}
modern: {adj: 现代}
modified: {adj: 已修改}
multi: {adj: 多}
multiple: {adj: 多个, synonyms: [批量]}
mutable: {adj: 可变}
mutual: {adj: 相互}
naive: {adj: 朴素}
named: {adj: 命名}
narrow: {adj: 窄}
native: {adj: 原生, synonyms: [本机]}
natural: {adj: 自然}
near: {adj: 附近}
nearest: {adj: 最近}
necessary: {adj: 必要}
negative: {adj: 负, synonyms: [负数]}
nested: {adj: 嵌套}
new: {adj: 新, verb: 新建, synonyms: [create, 创建]}
newest: {adj: 最新}
next: {adj: 下一个, synonyms: [下个, 后续]}
nonzero: {adj: 非零}
normal: {adj: 普通, synonyms: [正常]}
"null": {adj: 空, noun: 空值, synonyms: [nil, none, 为空]}
nullable: {adj: 可为空}
numeric: {adj: 数值, synonyms: [数字]}
obsolete: {adj: 废弃}
occupied: {adj: 已占用}
odd: {adj: 奇数}
official: {adj: 官方}
offline: {adj: 离线, synonyms: [线下]}
ok: {adj: 正常, synonyms: [成功]}
old: {adj: 旧}
oldest: {adj: 最旧}
online: {adj: 在线, synonyms: [线上]}
opaque: {adj: 不透明}
optional: {adj: 可选, synonyms: [选填]}
ordered: {adj: 有序}
original: {adj: 原始, synonyms: [最初]}
orphan: {adj: 孤立}
outbound: {adj: 出站}
outdated: {adj: 过时}
outer: {adj: 外部, synonyms: [外层]}
outgoing: {adj: 传出, synonyms: [出站]}
outstanding: {adj: 未完成}
overdue: {adj: 逾期}
owned: {adj: 自有}
paid: {adj: 已支付, synonyms: [已付款]}
pairwise: {adj: 成对}
partial: {adj: 部分, synonyms: [局部]}
passive: {adj: 被动}
pending: {adj: 待处理, synonyms: [等待中, 挂起]}
periodic: {adj: 周期性, synonyms: [定期]}
permanent: {adj: 永久}
persistent: {adj: 持久, synonyms: [持久化]}
personal: {adj: 个人}
physical: {adj: 物理}
plain: {adj: 纯, synonyms: [普通]}
popular: {adj: 热门}
portable: {adj: 可移植}
positive: {adj: 正}
possible: {adj: 可能}
potential: {adj: 潜在}
precise: {adj: 精确}
preferred: {adj: 首选}
present: {adj: 存在, verb: 呈现}
pretty: {adj: 美化}
previous: {adj: 上一个, synonyms: [之前]}
primary: {adj: 主, synonyms: [主要]}
primitive: {adj: 基本, noun: 基本类型}
prior: {adj: 先前}
private: {adj: 私有, synonyms: [私密]}
proper: {adj: 恰当}
protected: {adj: 受保护}
pseudo: {adj: 伪}
public: {adj: 公开, synonyms: [公共, 公有]}
pure: {adj: 纯}
qualified: {adj: 限定}
quick: {adj: 快速}
quiet: {adj: 静默}
random: {adj: 随机}
raw: {adj: 原始, synonyms: [未加工]}
reachable: {adj: 可达}
reactive: {adj: 响应式}
readable: {adj: 可读}
ready: {adj: 就绪, synonyms: [准备好]}
real: {adj: 真实, synonyms: [实际]}
recent: {adj: 最近}
recoverable: {adj: 可恢复}
recursive: {adj: 递归}
redundant: {adj: 冗余}
regular: {adj: 常规}
related: {adj: 关联, synonyms: [相关]}
relative: {adj: 相对}
relevant: {adj: 相关}
reliable: {adj: 可靠}
remaining: {adj: 剩余, synonyms: [剩下]}
remote: {adj: 远程, synonyms: [远端]}
renderable: {adj: 可渲染}
required: {adj: 必需, synonyms: [必填, 必传]}
reserved: {adj: 保留}
reusable: {adj: 可复用}
reversible: {adj: 可逆}
right: {adj: 右, synonyms: [右侧]}
runnable: {adj: 可运行}
running: {adj: 运行中, synonyms: [正在运行]}
safe: {adj: 安全}
same: {adj: 相同, synonyms: [一致]}
secondary: {adj: 次要}
secure: {adj: 安全, synonyms: [加密]}
seekable: {adj: 可定位}
seen: {adj: 已见}
selected: {adj: 已选中, synonyms: [选中]}
sensitive: {adj: 敏感}
sent: {adj: 已发送}
sequential: {adj: 顺序}
serial: {adj: 串行}
serializable: {adj: 可序列化}
shallow: {adj: 浅层}
shared: {adj: 共享}
short: {adj: 短, synonyms: [简短]}
shortest: {adj: 最短}
shown: {adj: 已显示}
signed: {adj: 已签名, synonyms: [有符号]}
significant: {adj: 显著}
silent: {adj: 静默}
similar: {adj: 相似}
simple: {adj: 简单, synonyms: [简易]}
single: {adj: 单个, synonyms: [单一]}
slow: {adj: 慢, synonyms: [很慢]}
small: {adj: 小}
smaller: {adj: 更小}
smallest: {adj: 最小}
smart: {adj: 智能}
smooth: {adj: 平滑}
soft: {adj: 软}
sorted: {adj: 已排序}
sparse: {adj: 稀疏}
special: {adj: 特殊}
specific: {adj: 特定}
spurious: {adj: 虚假}
stable: {adj: 稳定}
stale: {adj: 陈旧, synonyms: [过时]}
standalone: {adj: 独立}
standard: {adj: 标准}
stateful: {adj: 有状态}
stateless: {adj: 无状态}
static: {adj: 静态}
sticky: {adj: 粘性}
stopped: {adj: 已停止}
strict: {adj: 严格}
strong: {adj: 强}
structural: {adj: 结构}
successful: {adj: 成功}
suitable: {adj: 合适}
supported: {adj: 受支持}
suspicious: {adj: 可疑}
symbolic: {adj: 符号}
synchronous: {adj: 同步}
synthetic: {adj: 合成}
taken: {adj: 已占用}
temporary: {adj: 临时, synonyms: [暂时]}
thin: {adj: 精简}
thrown: {adj: 已抛出}
tiny: {adj: 微小}
top: {adj: 顶部, synonyms: [顶层]}
total: {adj: 总, noun: 总数, synonyms: [sum, 总计, 合计]}
trailing: {adj: 末尾, synonyms: [结尾, 尾部]}
transient: {adj: 瞬态}
transitive: {adj: 传递}
transparent: {adj: 透明}
trivial: {adj: 平凡}
"true": {adj: 真}
trusted: {adj: 受信任}
truthy: {adj: 为真}
unable: {adj: 无法}
unary: {adj: 一元}
unassigned: {adj: 未分配}
unauthorized: {adj: 未授权}
unavailable: {adj: 不可用}
unbound: {adj: 未绑定}
unbounded: {adj: 无界}
uncaught: {adj: 未捕获}
unchanged: {adj: 未更改}
unchecked: {adj: 未检查}
unconstrained: {adj: 不受限}
undefined: {adj: 未定义}
underlying: {adj: 底层}
unexpected: {adj: 意外, synonyms: [非预期]}
unhandled: {adj: 未处理}
uniform: {adj: 均匀}
unimplemented: {adj: 未实现}
uninitialized: {adj: 未初始化}
unique: {adj: 唯一, synonyms: [distinct, 去重]}
universal: {adj: 通用}
unknown: {adj: 未知, synonyms: [不明]}
unlimited: {adj: 无限制}
unmatched: {adj: 未匹配}
unmodified: {adj: 未修改}
unnamed: {adj: 未命名}
unordered: {adj: 无序}
unpaid: {adj: 未支付, synonyms: [待付款]}
unprocessed: {adj: 未处理}
unreachable: {adj: 不可达}
unread: {adj: 未读}
unrecognized: {adj: 无法识别}
unresolved: {adj: 未解析}
unsafe: {adj: 不安全}
unsigned: {adj: 无符号, synonyms: [未签名]}
unspecified: {adj: 未指定}
unstable: {adj: 不稳定}
unsupported: {adj: 不支持}
untracked: {adj: 未跟踪}
unusable: {adj: 不可用}
unused: {adj: 未使用}
upper: {adj: 大写, synonyms: [上限]}
usable: {adj: 可用}
vacant: {adj: 空缺}
valid: {adj: 有效, synonyms: [合法]}
verbose: {adj: 详细}
vertical: {adj: 垂直, synonyms: [纵向]}
virtual: {adj: 虚拟}
visible: {adj: 可见, synonyms: [显示]}
visual: {adj: 可视}
volatile: {adj: 易变}
weak: {adj: 弱}
well: {adj: 良好}
whole: {adj: 整个}
wide: {adj: 宽}
writable: {adj: 可写}
written: {adj: 已写入}
wrong: {adj: 错误}
