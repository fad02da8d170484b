fn main() -> std::process::ExitCode {
    daily2048::main()
}
