"""`kwcat cache`"""

import click

from kwcat.base.errors import KwcatError


@click.command()
@click.option("--clear", is_flag=True, help="Delete the cached vectors and chat answers.")
@click.option("--clear-models", is_flag=True, help="Delete the converted models; downloads stay.")
def cache(clear: bool, clear_models: bool) -> None:
    """Show or clear the vectors and chat answers kept from earlier runs.

    KWCAT_CACHE_DIR moves the cache, and KWCAT_CACHE_MB sets its size limit.

    \b
    Example:
      kwcat cache --clear
    """
    from huggingface_hub import constants

    from kwcat.chat.answer_cache import answers_folder
    from kwcat.similarity import vector_cache
    from kwcat.similarity.models.runtime import models_folder

    try:
        if clear:
            vector_cache.clear()
            for path in answers_folder().glob("*.answer"):
                path.unlink(missing_ok=True)
        if clear_models:
            for path in models_folder().glob("*.graph"):
                path.unlink(missing_ok=True)
        file = vector_cache.cache_file()
        vectors = file.stat().st_size if file.exists() else 0
        answers = len(list(answers_folder().glob("*.answer")))
        models = sum(path.stat().st_size for path in models_folder().glob("*.graph"))
    except OSError as error:
        raise KwcatError(f"Cannot use {error.filename}: {error.strerror}.") from error
    limit = vector_cache.size_limit()
    click.echo(f"Vectors: {vectors / 1e6:,.1f} of {limit / 1e6:,.0f} MB, in {file}")
    click.echo(f"Chat answers: {answers:,}, in {answers_folder()}")
    click.echo(f"Converted models: {models / 1e6:,.1f} MB, in {models_folder()}")
    click.echo(f"Downloaded models: in {constants.HF_HUB_CACHE}")
