fn main() -> std::process::ExitCode {
    obs_code::run()
}
