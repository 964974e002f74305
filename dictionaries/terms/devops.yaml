# Version control, deployment and monitoring.
alipay: {noun: 支付宝}
artifact: {noun: 制品}
beta: {noun: 测试版}
blame: {verb: 追溯}
branch: {noun: 分支}
breaker: {noun: 熔断器}
bundle: {noun: 包, verb: 打包}
bundler: {noun: 打包器}
canary: {noun: 金丝雀, synonyms: [灰度]}
changelog: {noun: 变更日志}
circuit: {noun: 电路}
cloud: {noun: 云}
committer: {noun: 提交者}
crate: {noun: Crate}
deploy: {verb: 部署, synonyms: [发布, 上线]}
deployment: {noun: 部署}
developer: {noun: 开发者}
development: {noun: 开发}
distributed: {adj: 分布式}
docker: {noun: Docker}
failover: {noun: 故障转移}
gauge: {noun: 仪表}
git: {noun: Git}
github: {noun: GitHub}
google: {noun: Google}
health: {noun: 健康状态, synonyms: [健康检查]}
healthy: {adj: 健康}
hunk: {noun: 差异块}
incident: {noun: 事故}
infrastructure: {noun: 基础设施}
installation: {noun: 安装}
installer: {noun: 安装程序}
kafka: {noun: Kafka}
kubernetes: {noun: Kubernetes}
launcher: {noun: 启动器}
license: {noun: 许可证}
lockfile: {noun: 锁文件}
log: {noun: 日志, verb: 记录, synonyms: [记录日志, 打日志]}
logger: {noun: 日志记录器, synonyms: [日志器]}
logging: {noun: 日志}
maintenance: {noun: 维护}
manifest: {noun: 清单}
master: {noun: 主节点}
metric: {noun: 指标, synonyms: [度量]}
mirror: {noun: 镜像}
mongo: {noun: MongoDB}
monitor: {verb: 监控, noun: 监视器}
mysql: {noun: MySQL}
oracle: {noun: Oracle}
orchestrate: {verb: 编排}
pod: {noun: Pod}
postgres: {noun: PostgreSQL}
postgresql: {noun: PostgreSQL}
prerelease: {noun: 预发布版}
production: {noun: 生产环境}
provision: {verb: 置备}
rebase: {verb: 变基}
redis: {noun: Redis}
rollout: {noun: 发布}
scaffold: {noun: 脚手架}
sqlite: {noun: SQLite}
staging: {noun: 预发布}
standby: {noun: 备用}
submodule: {noun: 子模块}
telemetry: {noun: 遥测}
toolchain: {noun: 工具链}
tracer: {noun: 追踪器}
updater: {noun: 更新器}
wechat: {noun: 微信}
worktree: {noun: 工作树}
