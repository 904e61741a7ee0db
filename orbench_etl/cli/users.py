"""`orbench users`: the accounts that the review desk asks for anywhere but on loopback."""

import sys
from typing import Annotated

import typer

from orbench_etl.cli.common import HomeOption, JsonOption, open_home, print_json, print_table, say
from orbench_etl.review.vocabulary import Role

app = typer.Typer()
users = typer.Typer(help="Manage the review desk's accounts.", no_args_is_help=True)
app.add_typer(users, name="users")

_ROLE_HELP = "Only a curator publishes, merges documents, and changes the registry's existing models."
Name = Annotated[str, typer.Argument(help="The name to sign in with. Decisions are recorded under it.")]


@users.command()
def add(
    name: Name, role: Annotated[Role, typer.Option(help=_ROLE_HELP)] = Role.CURATOR, home: HomeOption = None
) -> None:
    """Add an account. Asks for its password, or reads it from standard input."""
    from orbench_etl.web.auth.accounts import add_account

    say(f"{add_account(open_home(home), name, _ask_password(), role)} can now sign in, as a {role}.")


@users.command()
def password(name: Name, home: HomeOption = None) -> None:
    """Set a new password, and sign the account out everywhere."""
    from orbench_etl.web.auth.accounts import set_password

    set_password(open_home(home), name, _ask_password())
    say(f"{name} has a new password.")


@users.command("role")
def role_(name: Name, role: Annotated[Role, typer.Argument(help=_ROLE_HELP)], home: HomeOption = None) -> None:
    """Make an account a reviewer or a curator."""
    from orbench_etl.web.auth.accounts import set_role

    set_role(open_home(home), name, role)
    say(f"{name} is now a {role}.")


@users.command()
def remove(name: Name, home: HomeOption = None) -> None:
    """Remove an account and sign it out. Its decisions stay."""
    from orbench_etl.web.auth.accounts import remove_account

    remove_account(open_home(home), name)
    say(f"{name} can no longer sign in.")


@users.command("list")
def list_(as_json: JsonOption = False, home: HomeOption = None) -> None:
    """List the accounts."""
    from orbench_etl.web.auth.accounts import list_accounts

    accounts = list_accounts(open_home(home))
    if as_json:
        print_json(
            {"name": account.name, "created_at": account.created_at, "role": account.role} for account in accounts
        )
    elif accounts:
        print_table(
            ("Name", "Role", "Added"),
            ((account.name, account.role, f"{account.created_at:%Y-%m-%d}") for account in accounts),
        )
    else:
        say("There are no accounts. Add one with `orbench users add NAME`.")


def _ask_password() -> str:
    """Never an option, which would leave it in the shell's history and the list of processes."""
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")
