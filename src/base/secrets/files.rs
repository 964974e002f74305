//! The files that hold nothing but secrets, told by their names alone. They are never opened.

use crate::base::paths;

const ENVIRONMENT: &str = "environment";
const CREDENTIAL_FILES: &[&str] = &[".netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials"];
const CREDENTIAL_FOLDERS: &[&str] = &[".ssh", ".aws", ".kube", ".gnupg"];
const CREDENTIAL_WORDS: &[&str] =
    &["secret", "secrets", "credential", "credentials", "passwords", "passwd", "kubeconfig"];
/// With any other, a file with one of those words is code, a template or a document about secrets.
const DATA_EXTENSIONS: &[&str] =
    &["", "json", "yaml", "yml", "toml", "ini", "cfg", "conf", "properties", "xml", "txt", "csv", "enc"];
const KEY_FILES: &[&str] = &["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const KEY_EXTENSIONS: &[&str] = &["pem", "key", "p12", "pfx", "jks", "keystore", "ppk"];

/// `.env.example` and its like show which names to set, and are meant to be read.
const EXAMPLE_ENDINGS: &[&str] = &["example", "sample", "template", "dist"];

/// Whether a file of secrets stands in for a real one.
pub fn is_example(path: &str) -> bool {
    paths::file_name(path).split('.').any(|part| EXAMPLE_ENDINGS.contains(&part))
}

/// Whether a file of secrets holds settings of any kind, rather than only keys or logins.
pub fn may_hold_settings(path: &str) -> bool {
    let extension = paths::extension(path);
    secret_file(path) == Some(ENVIRONMENT) || !extension.is_empty() && DATA_EXTENSIONS.contains(&extension)
}

/// What kind of secrets the file holds, if its name says that it does.
pub fn secret_file(path: &str) -> Option<&'static str> {
    let path = path.to_ascii_lowercase();
    let name = paths::file_name(&path);
    let extension = paths::extension(&path);
    if name == ".env" || name == ".envrc" || name.starts_with(".env.") || extension == "env" {
        return Some(ENVIRONMENT);
    }
    if KEY_FILES.contains(&name) || KEY_EXTENSIONS.contains(&extension) {
        return Some("key or certificate");
    }
    let is_named_so = || path.split(['/', '.', '-', '_']).any(|word| CREDENTIAL_WORDS.contains(&word));
    let is_in_store = || path.split('/').any(|part| CREDENTIAL_FOLDERS.contains(&part));
    let holds_credentials = CREDENTIAL_FILES.contains(&name)
        || matches!(extension, "tfvars" | "tfstate")
        || path.ends_with(".docker/config.json")
        || DATA_EXTENSIONS.contains(&extension) && (is_named_so() || is_in_store());
    holds_credentials.then_some("credentials")
}
