#include <curl/curl.h>

// Swift cannot call variadic functions, so each type of value gets a wrapper.
static inline void blossom_curl_set_number(CURL *easy, CURLoption option, long value) {
  curl_easy_setopt(easy, option, value);
}

static inline void blossom_curl_set_pointer(CURL *easy, CURLoption option, const void *value) {
  curl_easy_setopt(easy, option, value);
}

static inline void blossom_curl_set_writer(CURL *easy, curl_write_callback writer) {
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, writer);
}

static inline void blossom_curl_multi_set_number(CURLM *multi, CURLMoption option, long value) {
  curl_multi_setopt(multi, option, value);
}

static inline long blossom_curl_status(CURL *easy) {
  long status = 0;
  curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
  return status;
}

static inline curl_off_t blossom_curl_retry_after(CURL *easy) {
  curl_off_t seconds = 0;
  curl_easy_getinfo(easy, CURLINFO_RETRY_AFTER, &seconds);
  return seconds;
}

static inline const char *blossom_curl_redirect(CURL *easy) {
  char *address = NULL;
  curl_easy_getinfo(easy, CURLINFO_REDIRECT_URL, &address);
  return address;
}
