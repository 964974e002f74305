# Installs a released obs on Windows, after checking its SHA-256.
#   OBS_INSTALL_DIR    where to put it; by default %LOCALAPPDATA%\Programs\obs-code, which is added to your PATH
#   OBS_DOWNLOAD_BASE  a URL or a folder that holds a release's files

# One block, so that it leaves nothing in the caller's session and a download cut short runs nothing.
& {
    # The release workflow fills these in.
    $repository = ''
    $tag = ''

    $ErrorActionPreference = 'Stop'
    $ProgressPreference = 'SilentlyContinue'
    $base = $env:OBS_DOWNLOAD_BASE
    if (-not $base -and $repository) { $base = "$repository/releases/download/$tag" }
    if (-not $base) {
        throw 'This copy of the script names no release. Use the install.ps1 of a release, or set OBS_DOWNLOAD_BASE.'
    }
    $folder = $env:OBS_INSTALL_DIR
    if (-not $folder) { $folder = Join-Path $env:LOCALAPPDATA 'Programs\obs-code' }
    # Windows on Arm runs it too.
    $archive = 'obs-x86_64-pc-windows-msvc.zip'

    $work = Join-Path ([IO.Path]::GetTempPath()) ([IO.Path]::GetRandomFileName())
    $null = [IO.Directory]::CreateDirectory($work)
    try {
        foreach ($name in 'SHA256SUMS', $archive) {
            if ($base -match '^https?://') {
                Invoke-WebRequest -UseBasicParsing -Uri "$($base.TrimEnd('/'))/$name" -OutFile (Join-Path $work $name)
            } else {
                Copy-Item -LiteralPath (Join-Path $base $name) -Destination $work
            }
        }
        $actual = (Get-FileHash -Algorithm SHA256 -LiteralPath (Join-Path $work $archive)).Hash
        if (@(Get-Content -LiteralPath (Join-Path $work 'SHA256SUMS')) -notcontains "$actual  $archive") {
            throw "The checksum of $archive is not the one in SHA256SUMS. Nothing was installed; try again."
        }
        Expand-Archive -LiteralPath (Join-Path $work $archive) -DestinationPath $work
        $version = & (Join-Path $work 'obs.exe') --version
        if ($LASTEXITCODE -ne 0) { throw 'The released obs does not run on this system. Build it with cargo install.' }

        $null = New-Item -ItemType Directory -Force -Path $folder
        $program = Join-Path $folder 'obs.exe'
        # A running program, such as an editor's MCP server, can be renamed but not replaced.
        $staged = "$program.$([guid]::NewGuid())"
        Copy-Item -LiteralPath (Join-Path $work 'obs.exe') -Destination "$staged.new"
        if (Test-Path -LiteralPath $program) { Move-Item -LiteralPath $program -Destination "$staged.old" }
        Move-Item -LiteralPath "$staged.new" -Destination $program
        Get-ChildItem -LiteralPath $folder | Where-Object Name -Match '^obs\.exe\.[0-9a-f-]{36}\.(old|new)$' |
            Remove-Item -ErrorAction SilentlyContinue
    } finally {
        Remove-Item -LiteralPath $work -Recurse -Force -ErrorAction SilentlyContinue
    }

    "Installed $version as $program"
    if (($env:PATH -split [IO.Path]::PathSeparator) -contains $folder) { return }
    if ($env:OBS_INSTALL_DIR) { return "Add $folder to your PATH to run it as obs." }
    # Through the registry, so that entries such as %USERPROFILE% stay unexpanded.
    $path = (Get-Item 'HKCU:\Environment').GetValue('Path', '', 'DoNotExpandEnvironmentNames')
    if (($path -split ';') -notcontains $folder) {
        Set-ItemProperty 'HKCU:\Environment' -Name Path -Type ExpandString -Value "$path;$folder".TrimStart(';')
        # Setting any variable this way tells Explorer to read them all again.
        [Environment]::SetEnvironmentVariable('OBS_INSTALLING', [NullString]::Value, 'User')
    }
    $env:PATH += ";$folder"
    "Added $folder to your PATH."
}
