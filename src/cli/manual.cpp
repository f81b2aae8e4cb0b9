#include "cli/manual.h"

#include "core/error.h"
#include "document/look_file.h"
#include "scene/schema.h"
#include "scene/shot.h"

namespace celview {
namespace {

std::string escapeRoff(const std::string& text) {
    std::string escapedText = "\\&";
    for (const char c : text) escapedText += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string(1, c);
    return escapedText;
}

std::string formatOptions(const CLI::App& command) {
    std::string text;
    for (const CLI::Option* option : command.get_options()) {
        const bool takesValue = option->nonpositional() && option->get_expected_max() > 0;
        text += fmt::format(
            ".TP\n\\fB{}\\fR {}\n{}\n", escapeRoff(option->get_name(!option->nonpositional(), option->nonpositional())),
            takesValue ? escapeRoff(option->get_type_name()) : "", escapeRoff(option->get_description()));
    }
    return text;
}

StringList listFlags(const CLI::App& command) {
    StringList flags;
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    return flags;
}

std::vector<const CLI::App*> listSubcommands(const CLI::App& app) {
    return app.get_subcommands([](const CLI::App* /*command*/) { return true; });
}

}  // namespace

std::string generateManPage(const CLI::App& app) {
    std::string page = fmt::format(
        ".TH CELVIEW 1\n.SH NAME\ncelview \\- {}\n.SH SYNOPSIS\n.B celview\n[FILE] [OPTIONS]\n.br\n.B celview\nCOMMAND "
        "...\n.SH THE VIEWER\nF1 lists its keys.\n{}.SH COMMANDS\n",
        app.get_description(), formatOptions(app));
    for (const CLI::App* command : listSubcommands(app))
        page += fmt::format(".SS {}\n{}.\n{}", command->get_name(), escapeRoff(command->get_description()),
                            formatOptions(*command));
    return page +
           ".SH EXIT STATUS\n0 on success, 1 for invalid input or a failed write, and 2 for a usage error.\n.SH SEE "
           "ALSO\nThe "
           "full manual is in share/doc/celview, next to the program's bin directory.\n";
}

std::string generateBashCompletion(const CLI::App& app) {
    StringList commandNames;
    std::string caseBranches;
    for (const CLI::App* command : listSubcommands(app)) {
        commandNames.push_back(command->get_name());
        caseBranches +=
            fmt::format("        {}) words='{}' ;;\n", command->get_name(), fmt::join(listFlags(*command), " "));
    }
    StringList keys;
    for (const SchemaSection& section : getSchemaSections()) {
        const std::string_view keyPrefix = section.keyPatterns[0];
        for (const ParamInfo* param : section.params) {
            if (keyPrefix.empty() || keyPrefix == "map")
                keys.push_back(
                    fmt::format("{}{}{}", keyPrefix, keyPrefix.empty() ? "" : ".", formatKeyPath(param->key)));
            if (keyPrefix == "materials.NAME") keys.push_back("materials.default." + formatKeyPath(param->key));
        }
    }
    return fmt::format(R"sh(_celview() {{
    local words=
    [[ $2 == -* ]] && case ${{COMP_WORDS[1]}} in
{}        *) words='{}' ;;
    esac
    [[ $2 != -* && $COMP_CWORD == 1 ]] && words='{}'
    case $3 in
        --look | --looks) words='{}' ;;
        --view) words='{}' ;;
        --set | --vary) words='{}='; compopt -o nospace 2>/dev/null ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
    # A matching word disables default completion, so add the file names with the same prefix.
    if [[ ${{#COMPREPLY[@]}} != 0 && ($COMP_CWORD == 1 || $3 == --look) ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$2")
    fi
}}
complete -o default -F _celview celview
)sh",
                       caseBranches, fmt::join(listFlags(app), " "), fmt::join(commandNames, " "),
                       fmt::join(listBuiltinLookNames(), " "), fmt::join(kChannelNames, " "), fmt::join(keys, "= "));
}

}  // namespace celview
