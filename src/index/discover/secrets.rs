//! The files that obs never opens, told by their names alone.

use crate::base::paths;
use crate::base::text::split_identifier;

const WORDS: &[&str] =
    &["secret", "secrets", "credential", "credentials", "password", "passwords", "passwd", "kubeconfig"];
const FOLDERS: &[&str] = &[".ssh", ".aws", ".kube", ".docker", ".gnupg"];
const NAMES: &[&str] = &[".env", ".envrc", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd"];
const KEY_NAMES: &[&str] = &["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const EXTENSIONS: &[&str] = &["env", "pem", "key", "p12", "pfx", "jks", "keystore", "ppk", "tfvars"];

/// Source code and documents may be about secrets, and are never taken for them.
pub fn is_secret(path: &str) -> bool {
    let is_in = |list: &[&str], word: &str| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let (name, extension) = (paths::file_name(path), paths::extension(path));
    if crate::index::lang::is_source(path) || is_in(&["md", "markdown", "mdx", "rst", "adoc"], extension) {
        return false;
    }
    is_in(NAMES, name)
        || is_in(KEY_NAMES, name)
        || is_in(EXTENSIONS, extension)
        || name.to_ascii_lowercase().starts_with(".env.")
        || paths::folder(path).split('/').any(|folder| is_in(FOLDERS, folder))
        || split_identifier(path).iter().any(|word| is_in(WORDS, word))
}

#[cfg(test)]
mod tests {
    use super::is_secret;

    #[test]
    fn keys_and_env_files_are_secret_and_code_about_them_is_not() {
        for path in [".env", "api/.ENV.local", "prod.env", "tls/site.pem", "id_rsa", ".aws/config", "db-secrets.yaml"] {
            assert!(is_secret(path), "{path}");
        }
        for path in ["secrets.py", "docs/passwords.md", "environment.yaml", "src/key.rs", "package.json"] {
            assert!(!is_secret(path), "{path}");
        }
    }
}
