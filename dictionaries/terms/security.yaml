# Security: identity, access and cryptography.
allowlist: {noun: 白名单}
asymmetric: {adj: 非对称}
attack: {noun: 攻击}
audience: {noun: 受众}
audit: {noun: 审计, synonyms: [审核]}
authenticate: {verb: 认证, synonyms: [login, 鉴权, 验证身份]}
authentication: {noun: 认证, synonyms: [login, 鉴权, 身份验证]}
authenticator: {noun: 认证器}
authorization: {noun: 授权, synonyms: [permission, 鉴权]}
authorize: {verb: 授权, synonyms: [鉴权]}
bearer: {noun: Bearer}
biometric: {adj: 生物识别}
blacklist: {noun: 黑名单, synonyms: [blocklist]}
blocklist: {noun: 黑名单}
captcha: {noun: 验证码}
certificate: {noun: 证书}
challenge: {noun: 质询}
cipher: {noun: 密码算法, synonyms: [加密算法]}
ciphertext: {noun: 密文}
claim: {noun: 声明, verb: 领取}
credential: {noun: 凭据, synonyms: [凭证]}
cryptography: {noun: 密码学, synonyms: [加密]}
decrypt: {verb: 解密}
decryption: {noun: 解密}
digest: {noun: 摘要, synonyms: [hash]}
encrypt: {verb: 加密}
encryption: {noun: 加密}
entropy: {noun: 熵}
fingerprint: {noun: 指纹}
hash: {noun: 哈希, verb: 哈希, synonyms: [digest, 散列, 摘要]}
hasher: {noun: 哈希器}
impersonate: {verb: 模拟身份}
issuer: {noun: 签发者}
keychain: {noun: 钥匙串}
keystore: {noun: 密钥库}
login: {verb: 登录, synonyms: [signin, 登陆, 登入, authenticate]}
logout: {verb: 退出登录, synonyms: [signout, 登出, 注销]}
mask: {noun: 掩码, verb: 遮蔽, synonyms: [脱敏]}
nonce: {noun: 随机数}
obfuscate: {verb: 混淆}
passphrase: {noun: 口令}
password: {noun: 密码, synonyms: [口令]}
permission: {noun: 权限, synonyms: [privilege, 许可]}
plaintext: {noun: 明文}
principal: {noun: 主体}
privacy: {noun: 隐私}
privilege: {noun: 特权, synonyms: [权限]}
proof: {noun: 证明}
protection: {noun: 保护}
realm: {noun: 认证域}
revocation: {noun: 吊销}
role: {noun: 角色}
safety: {noun: 安全性}
salt: {noun: 盐值}
sandbox: {noun: 沙箱, synonyms: [沙盒]}
sanitizer: {noun: 净化器}
secret: {noun: 密钥, synonyms: [机密, 秘钥]}
security: {noun: 安全}
sign: {verb: 签名, noun: 符号, synonyms: [签署, 加签]}
signature: {noun: 签名, synonyms: [验签]}
signer: {noun: 签名器}
spam: {noun: 垃圾信息}
superuser: {noun: 超级用户}
symmetric: {adj: 对称}
threat: {noun: 威胁}
token: {noun: 令牌, synonyms: [凭证, 词元]}
trust: {verb: 信任}
unmask: {verb: 去掩码}
unsign: {verb: 去除签名}
username: {noun: 用户名, synonyms: [账号]}
vault: {noun: 保管库}
vulnerability: {noun: 漏洞}
whitelist: {noun: 白名单, synonyms: [allowlist]}
