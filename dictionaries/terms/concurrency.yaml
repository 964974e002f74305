# Concurrency and asynchronous work.
actor: {noun: Actor}
affinity: {noun: 亲和性}
atom: {noun: 原子}
atomic: {adj: 原子}
await: {verb: 等待}
awaitable: {adj: 可等待}
background: {noun: 后台, synonyms: [背景]}
barrier: {noun: 屏障}
channel: {noun: 通道, synonyms: [渠道, 频道]}
concurrency: {noun: 并发}
concurrent: {adj: 并发}
consensus: {noun: 共识}
contention: {noun: 争用}
continuation: {noun: 续体}
cooperative: {adj: 协作式}
coroutine: {noun: 协程}
daemon: {noun: 守护进程}
deadlock: {noun: 死锁}
debounce: {verb: 防抖, synonyms: [去抖]}
election: {noun: 选举}
exclusion: {noun: 互斥}
executor: {noun: 执行器}
fence: {noun: 栅栏}
fiber: {noun: 纤程}
foreground: {noun: 前台, synonyms: [前景]}
future: {noun: Future, synonyms: [异步结果]}
goroutine: {noun: 协程}
interruption: {noun: 中断}
job: {noun: 作业, synonyms: [task, 任务]}
latch: {noun: 闩锁}
leader: {noun: 主节点}
lease: {noun: 租约}
limiter: {noun: 限流器}
lock: {noun: 锁, verb: 加锁, synonyms: [mutex, 锁定, 上锁]}
mutex: {noun: 互斥锁, synonyms: [lock, 互斥量]}
nonblocking: {adj: 非阻塞}
oneshot: {adj: 一次性}
parallel: {adj: 并行}
parallelism: {noun: 并行度}
park: {verb: 挂起}
pipe: {noun: 管道}
pipeline: {noun: 流水线, synonyms: [管道]}
poison: {verb: 毒化}
poller: {noun: 轮询器}
pool: {noun: 池}
preempt: {verb: 抢占}
promise: {noun: Promise, synonyms: [异步]}
quorum: {noun: 法定人数}
race: {noun: 竞争, synonyms: [竞态, 数据竞争]}
reactor: {noun: 反应器}
readiness: {noun: 就绪状态}
reentrant: {adj: 可重入}
scheduler: {noun: 调度器, synonyms: [定时任务]}
semaphore: {noun: 信号量}
signal: {noun: 信号, verb: 发信号}
spawner: {noun: 派生器}
spin: {verb: 自旋}
stall: {verb: 停滞}
stream: {noun: 流, synonyms: [数据流]}
synchronization: {noun: 同步}
task: {noun: 任务, synonyms: [job]}
thread: {noun: 线程, synonyms: [多线程]}
throttle: {verb: 节流, synonyms: [限流]}
tick: {noun: 滴答}
ticker: {noun: 周期定时器}
unlock: {verb: 解锁, synonyms: [释放锁]}
unpark: {verb: 唤醒}
waiter: {noun: 等待者}
waker: {noun: 唤醒器}
wakeup: {noun: 唤醒}
worker: {noun: 工作线程, synonyms: [工作进程, 工作者]}
