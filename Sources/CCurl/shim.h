#include <curl/curl.h>

#include "late.h"

static inline void *late_curl(void) {
  static void *_Atomic library;
  if (!library) library = dlopen("libcurl.so.4", RTLD_LAZY);
  return library;
}

LATE(late_curl, CURLcode, curl_global_init, (long flags), (flags))
LATE(late_curl, CURL *, curl_easy_init, (void), ())
LATE(late_curl, CURLcode, curl_easy_perform, (CURL *easy), (easy))
LATE(late_curl, void, curl_easy_cleanup, (CURL *easy), (easy))
LATE(late_curl, struct curl_slist *, curl_slist_append, (struct curl_slist *list, const char *line), (list, line))
LATE(late_curl, void, curl_slist_free_all, (struct curl_slist *list), (list))
LATE(late_curl, CURLM *, curl_multi_init, (void), ())
LATE(late_curl, CURLMcode, curl_multi_cleanup, (CURLM *multi), (multi))
LATE(late_curl, CURLMcode, curl_multi_add_handle, (CURLM *multi, CURL *easy), (multi, easy))
LATE(late_curl, CURLMcode, curl_multi_remove_handle, (CURLM *multi, CURL *easy), (multi, easy))
LATE(late_curl, CURLMcode, curl_multi_perform, (CURLM *multi, int *running), (multi, running))
LATE(late_curl, CURLMsg *, curl_multi_info_read, (CURLM *multi, int *left), (multi, left))
LATE(late_curl, CURLMcode, curl_multi_wakeup, (CURLM *multi), (multi))
LATE(late_curl, CURLMcode, curl_multi_poll, (CURLM *multi, int milliseconds), (multi, NULL, 0, milliseconds, NULL))

/// At exit OpenSSL frees what the transport's thread may still be using or freeing, unless told not to.
/// It is looked up by name, since libcurl may be built on another TLS library.
static inline void blossom_curl_skip_cleanup_at_exit(void) {
  const unsigned long long no_atexit = 0x80000;  // OPENSSL_INIT_NO_ATEXIT
  int (*start)(unsigned long long, const void *) = dlsym(late_curl(), "OPENSSL_init_crypto");
  if (start) start(no_atexit, NULL);
}

// Swift cannot call variadic functions, so each type of value gets a wrapper.
static inline void blossom_curl_set_number(CURL *easy, CURLoption option, long value) {
  LATE_FUNCTION(late_curl, curl_easy_setopt)(easy, option, value);
}

static inline void blossom_curl_set_pointer(CURL *easy, CURLoption option, const void *value) {
  LATE_FUNCTION(late_curl, curl_easy_setopt)(easy, option, value);
}

static inline void blossom_curl_set_writer(CURL *easy, CURLoption option, curl_write_callback writer) {
  LATE_FUNCTION(late_curl, curl_easy_setopt)(easy, option, writer);
}

static inline void blossom_curl_set_watcher(CURL *easy, curl_xferinfo_callback watcher) {
  LATE_FUNCTION(late_curl, curl_easy_setopt)(easy, CURLOPT_XFERINFOFUNCTION, watcher);
}

static inline void blossom_curl_multi_set_number(CURLM *multi, CURLMoption option, long value) {
  LATE_FUNCTION(late_curl, curl_multi_setopt)(multi, option, value);
}

static inline long blossom_curl_number(CURL *easy, CURLINFO name) {
  long value = 0;
  LATE_FUNCTION(late_curl, curl_easy_getinfo)(easy, name, &value);
  return value;
}

static inline curl_off_t blossom_curl_retry_after(CURL *easy) {
  curl_off_t seconds = 0;
  LATE_FUNCTION(late_curl, curl_easy_getinfo)(easy, CURLINFO_RETRY_AFTER, &seconds);
  return seconds;
}

static inline const char *blossom_curl_redirect(CURL *easy) {
  char *address = NULL;
  LATE_FUNCTION(late_curl, curl_easy_getinfo)(easy, CURLINFO_REDIRECT_URL, &address);
  return address;
}
