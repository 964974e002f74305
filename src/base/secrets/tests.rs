use super::*;

#[test]
fn keys_and_env_files_are_secret_and_code_about_them_is_not() {
    for path in [".env", "api/.ENV.local", "prod.env", "tls/site.pem", "id_rsa", ".aws/config", "db-secrets.yaml"] {
        assert!(secret_file(path).is_some(), "{path}");
    }
    for path in ["secrets.py", "docs/passwords.md", "src/key.rs", "api/secret.proto", "views/passwords/new.erb"] {
        assert_eq!(secret_file(path), None, "{path}");
    }
}

#[test]
fn any_text_keeps_its_lines() {
    let pieces: Vec<&str> =
        "password~api_key~密码~auth~login(~=~ = ~: ~\"~'~`~\"\"\"~\\~\n~ ~(~)~{~}~[~]~${~|~|-~<~>~</~,~é~为~://~@~:~/~\
        @tcp(~-----BEGIN PRIVATE KEY-----~curl -u ~hunter22~Zm9vYmFyMTIzNDU2Nzg5MGFiY2RlZg~name=~value=~==~“~sk-~&~--"
            .split('~')
            .collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(1..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for form in [Form::Code, Form::Settings, Form::Data, Form::Prose] {
            let shown = masked(&text, &find("", &text, form));
            assert_eq!(shown.matches('\n').count(), text.matches('\n').count(), "{text:?}");
        }
    }
}
